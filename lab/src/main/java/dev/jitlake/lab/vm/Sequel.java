package dev.jitlake.lab.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a program went on after it was held.
 *
 * @param time from its release to its exit
 * @param discards all the code that the VM has thrown away, by compile id
 * @param compiled the methods that C2 compiled in that time of its own accord
 */
public record Sequel(Duration time, Map<Integer, Discard> discards, List<String> compiled) {
    private static final Pattern START = Pattern.compile("^<hotspot_log .*time_ms='(\\d+)'");
    private static final Pattern DISCARD = Pattern.compile(
            "^<make_not_entrant (?:.*reason='([^']*)')?.*compile_id='(\\d+)'.* stamp='(\\d+)[.,](\\d{3})'");

    /**
     * The end of some code.
     *
     * @param after since the release; zero if the code was gone by then
     * @param reason older releases give none
     */
    public record Discard(Duration after, @Nullable String reason) {}

    /** Reads them from the VM's own log. */
    static Map<Integer, Discard> discardsIn(Path log, Instant released) throws IOException {
        Map<Integer, Discard> discards = new HashMap<>();
        long startMillis = 0;
        try (BufferedReader in = Files.newBufferedReader(log, ISO_8859_1)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                Matcher start = START.matcher(line);
                Matcher discard = DISCARD.matcher(line);
                if (start.find()) {
                    startMillis = Long.parseLong(start.group(1));
                } else if (discard.find()) {
                    long millis = startMillis + Long.parseLong(discard.group(3) + discard.group(4));
                    discards.putIfAbsent(
                            Integer.valueOf(discard.group(2)),
                            new Discard(
                                    Duration.ofMillis(Math.max(0, millis - released.toEpochMilli())),
                                    discard.group(1)));
                }
            }
        }
        return discards;
    }
}
