package dev.jitlake.report;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.report.Report.Finding;
import java.util.List;

/**
 * A part of the page that appears only if the lake has something for it. A new one is a class that makes it, and an
 * entry in {@code Report.SECTIONS}. Its findings and notes are also printed.
 *
 * @param label its name in the page's menu
 */
record Section(
        String id,
        String label,
        String title,
        String intro,
        List<Finding> findings,
        List<Figure> figures,
        List<JobTable> tables,
        List<Note> notes) {}
