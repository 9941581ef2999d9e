/**
 * The program that runs in a child VM and forces the compilations. Its class files are copied there alone, so it uses
 * nothing but the JDK, the agent, and constants that javac copies in.
 */
@NullMarked
package dev.jitlake.capture.hotspot.driver;

import org.jspecify.annotations.NullMarked;
