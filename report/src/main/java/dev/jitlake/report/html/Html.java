package dev.jitlake.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import dev.jitlake.jobs.output.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Makes markup from the Mustache templates, which escape every value unless they ask for it raw. */
public final class Html {
    private static final MustacheFactory FACTORY = new DefaultMustacheFactory("dev/jitlake/report");
    private static final int LONGEST_LABEL = 400;

    private Html() {}

    /** Fills a template, named by its path below {@code dev/jitlake/report}. */
    public static String fill(String template, Object values) {
        return FACTORY.compile(template).execute(new StringWriter(), values).toString();
    }

    /** A text as gzip in Base64, which {@code unpack} in {@code dom.js} reads. */
    public static String packed(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** A chart, table or tree with the style that it needs, which touches nothing else on the page that shows it. */
    public static String styled(String markup) {
        return fill("html/styled.html", Map.of("markup", markup));
    }

    /** A method's name without its package or namespace, for where there is little room. */
    public static String brief(@Nullable Object method) {
        return label(Objects.toString(method, "an unnamed method").replaceFirst("^[^:\\[<]*\\.", ""));
    }

    /** A name as a page shows it: on one line, and without its middle if it is very long. It is not yet escaped. */
    public static String label(String text) {
        int length = text.codePointCount(0, text.length());
        return Text.visible(
                length <= LONGEST_LABEL
                        ? text
                        : text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL / 2)) + "…"
                                + text.substring(text.offsetByCodePoints(text.length(), -LONGEST_LABEL / 2)));
    }
}
