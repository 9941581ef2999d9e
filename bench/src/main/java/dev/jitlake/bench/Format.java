package dev.jitlake.bench;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import jdk.jfr.consumer.RecordingFile;

/** A trace format with the barest way to read it. Each constant gives the table a row for speed and one for size. */
enum Format {
    LOGS("Logs", "log", ".log", "a bare Woodstox token scan", 1, 0.7) {
        @Override
        long readBare(Path file) throws IOException, XMLStreamException {
            long tokens = 0;
            try (InputStream in = Files.newInputStream(file)) {
                XMLStreamReader reader = Woodstox.FACTORY.createXMLStreamReader(in);
                for (; reader.hasNext(); reader.next()) {
                    tokens++;
                }
                reader.close();
            }
            return tokens;
        }
    },
    JFR("JFR", "synthetic recording", ".jfr", "a bare RecordingFile event loop", 1.3, 1) {
        @Override
        long readBare(Path file) throws IOException {
            long events = 0;
            try (RecordingFile recording = new RecordingFile(file)) {
                for (; recording.hasMoreEvents(); recording.readEvent()) {
                    events++;
                }
            }
            return events;
        }
    };

    final String title;
    final String file;
    final String baseline;

    /** For the time of an ingest over that of the baseline. */
    final double mustReach;

    final double goal;
    private final String suffix;

    /** Apart, so that the other baselines do not pay for loading it. */
    private static final class Woodstox {
        static final WstxInputFactory FACTORY = new WstxInputFactory();
    }

    Format(String title, String file, String suffix, String baseline, double mustReach, double goal) {
        this.title = title;
        this.file = file;
        this.suffix = suffix;
        this.baseline = baseline;
        this.mustReach = mustReach;
        this.goal = goal;
    }

    /** Reads a file to its end, keeping nothing, and returns the number of tokens or events. */
    abstract long readBare(Path file) throws IOException, XMLStreamException;

    boolean matches(Path file) {
        return file.toString().endsWith(suffix);
    }

    String rowName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
