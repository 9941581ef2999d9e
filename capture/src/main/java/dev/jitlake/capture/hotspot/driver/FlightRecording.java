package dev.jitlake.capture.hotspot.driver;

import dev.jitlake.capture.hotspot.driver.Protocol.PlannedMethod;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;

/** The driver's JFR recording. Unlike one started on the command line, it has no size cap. */
final class FlightRecording {
    private final Recording recording;
    private final Path file;
    private Forced forced = new Forced();

    /** JFR does not say why a method was compiled: a compilation that starts within this event was forced. */
    @Name("jitlake.Forced")
    @Label("Forced compilation")
    @StackTrace(false)
    static final class Forced extends Event {
        String type = "";
        String name = "";
        String descriptor = "";
    }

    FlightRecording(String settings, String file) throws IOException, ParseException {
        this.file = Path.of(file);
        recording = new Recording(Configuration.create(Path.of(settings)));
        // These would describe the driver, not the target.
        recording.disable("jdk.ExecutionSample");
        recording.disable("jdk.ObjectAllocationSample");
        recording.start();
    }

    void beginForced(String type, PlannedMethod method) {
        forced = new Forced();
        forced.type = type;
        forced.name = method.name();
        forced.descriptor = method.descriptor();
        forced.begin();
    }

    void endForced() {
        forced.commit();
    }

    void finish() throws IOException {
        recording.stop();
        recording.dump(file);
    }
}
