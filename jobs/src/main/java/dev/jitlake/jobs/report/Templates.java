package dev.jitlake.jobs.report;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import java.io.StringWriter;

/** Fills the Mustache templates beside this class, which escape every value unless they ask for it raw. */
final class Templates {
    private static final MustacheFactory FACTORY = new DefaultMustacheFactory("dev/jitlake/jobs/report");

    private Templates() {}

    static String fill(String template, Object values) {
        return FACTORY.compile(template).execute(new StringWriter(), values).toString();
    }
}
