package dev.jitlake.lab.vm;

import dev.jitlake.capture.hotspot.AgentHost;
import dev.jitlake.capture.hotspot.Jdk;
import dev.jitlake.capture.hotspot.ProgramRecording;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an experiment is made on: a program, or a target whose methods never run.
 *
 * @param after when to hold a program that has not exited by then
 * @param isBeforeMeasuring whether to hold a JMH fork when its warm-up iterations end
 */
public record Subject(AgentHost host, @Nullable Duration after, boolean isBeforeMeasuring) {
    public Subject(AgentHost host, @Nullable Duration after) {
        this(host, after, false);
    }

    public boolean isProgram() {
        return host instanceof ProgramRecording;
    }

    public boolean isJmh() {
        return host instanceof ProgramRecording program && program.isJmh();
    }

    /** False behind a script, unless {@code --java} chose the JDK. */
    public boolean isJdkKnown() {
        return !(host instanceof ProgramRecording program) || program.isJdkKnown();
    }

    /** Behind a script this is a guess, and only {@link LiveVm#feature} is sure. */
    public Jdk jdk() {
        return host.jdk();
    }
}
