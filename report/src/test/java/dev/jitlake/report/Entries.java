package dev.jitlake.report;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** Follows a method's link in a report, as the page's script does. */
public final class Entries {
    private Entries() {}

    static Element of(Element link) {
        return link.ownerDocument().selectFirst(link.attr("href"));
    }

    public static Element tree(Element link) {
        Element holder = link.ownerDocument().getElementById(of(link).attr("data-holder"));
        byte[] packed = Base64.getDecoder().decode(holder.attr("data-packed"));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return Jsoup.parse(in, "UTF-8", "").body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
