/** The inline trees of a method. They are found with SQL and drawn as text. */
@NullMarked
package dev.jitlake.jobs.tree;

import org.jspecify.annotations.NullMarked;
