/** The profiler that runs inside JMH. Its class files are copied there alone, so it uses nothing but the JDK and JMH. */
@NullMarked
package dev.jitlake.capture.hotspot.jmh;

import org.jspecify.annotations.NullMarked;
