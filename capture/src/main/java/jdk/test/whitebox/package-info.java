/** HotSpot binds its WhiteBox natives to a class of this name on the boot class path. */
@NullMarked
package jdk.test.whitebox;

import org.jspecify.annotations.NullMarked;
