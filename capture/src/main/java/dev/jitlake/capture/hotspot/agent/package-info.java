/**
 * The agent that holds a VM still and compiles its methods again, as a controller tells it. Its class files are copied
 * into that VM alone, so it uses nothing but the JDK. Whatever it runs of the JDK adds to the profiles under study, so
 * it keeps to arrays and natives: no collection, lambda or concatenation on the way of a command.
 */
@NullMarked
package dev.jitlake.capture.hotspot.agent;

import org.jspecify.annotations.NullMarked;
