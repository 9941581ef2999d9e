package dev.jitlake.jobs.report;

import java.util.Map;

/**
 * A chart with the words around it.
 *
 * @param markup the chart, in which all text is already escaped
 */
record Figure(String title, String subtitle, String markup, String caption) {
    Map<String, String> values() {
        return Map.of("title", title, "subtitle", subtitle, "markup", markup, "caption", caption);
    }
}
