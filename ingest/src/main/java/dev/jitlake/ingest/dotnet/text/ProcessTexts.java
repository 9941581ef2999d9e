package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes apart a file to which several processes have written, into one text in UTF-8 for each. */
final class ProcessTexts {
    /** Processes that run side by side take turns in a time log. */
    private static final int MAX_OPEN = 64;

    private final Spool spool;
    private final List<List<Source.Opener>> pieces = new ArrayList<>();
    private final Map<Integer, Spool.Member> open = new LinkedHashMap<>(MAX_OPEN, 1, true);
    private String header = "";

    private ProcessTexts(Spool spool, int processes) {
        this.spool = spool;
        for (int i = 0; i < processes; i++) {
            pieces.add(new ArrayList<>());
        }
    }

    static List<Source.Opener> of(Source source, Outline outline, Spool spool) throws IOException {
        ProcessTexts texts = new ProcessTexts(spool, outline.processes());
        try (Content content = source.open()) {
            texts.copy(new Lines(content), outline);
        } finally {
            texts.open.values().forEach(Spool.Member::close);
        }
        return texts.pieces.stream().map(ProcessTexts::joined).toList();
    }

    private void copy(Lines lines, Outline outline) throws IOException {
        int process = 0;
        long number = 0;
        for (String line = lines.next(); line != null; line = lines.next(), number++) {
            if (!outline.isTimeLogOfSeveral()) {
                process += process < outline.starts.size() && outline.starts.get(process) == number ? 1 : 0;
            } else if (TimeLog.headerOf(line) != null) {
                header = line + "\n";
                continue;
            } else if (header.isEmpty()) {
                continue;
            } else {
                process = requireNonNullElse(outline.processOfRow(line), process);
            }
            write(process, lines.isTerminated() ? line + "\n" : line);
        }
        if (lines.isCutShort() && lines.isTerminated()) {
            // The compressed stream broke off between two lines: the last text must not look whole.
            write(process, " ");
        }
    }

    private void write(int process, String text) {
        Spool.Member member = open.get(process);
        String start = pieces.get(process).isEmpty() ? header : "";
        if (member == null) {
            if (open.size() == MAX_OPEN) {
                requireNonNull(open.remove(open.keySet().iterator().next())).close();
            }
            member = spool.newMember();
            open.put(process, member);
            pieces.get(process).add(member.opener());
        }
        byte[] bytes = (start + text).getBytes(UTF_8);
        member.write(bytes, bytes.length);
    }

    /** The text after a line of its own, so that its hash differs from that of an equal one. */
    static Source.Opener signed(Source.Opener text, String line, Spool spool) {
        try (Spool.Member first = spool.newMember()) {
            byte[] bytes = (line + "\n").getBytes(UTF_8);
            first.write(bytes, bytes.length);
            return joined(List.of(first.opener(), text));
        }
    }

    /** The pieces are zstd frames, and frames in a row are one stream. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream opens its streams one by one only through an Enumeration
    private static Source.Opener joined(List<Source.Opener> pieces) {
        return () -> {
            Iterator<Source.Opener> rest = pieces.iterator();
            return new SequenceInputStream(new Enumeration<>() {
                @Override
                public boolean hasMoreElements() {
                    return rest.hasNext();
                }

                @Override
                public InputStream nextElement() {
                    try {
                        return rest.next().open();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            });
        };
    }
}
