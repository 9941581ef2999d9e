package dev.jitlake.report.nightly;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.jitlake.jobs.gate.Verdict;
import dev.jitlake.jobs.output.Failures;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.report.Report;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.FileStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a night has done so far, as {@code summary.json} gives it. */
public final class Summary {
    /** How a night ended, from the best to the worst. */
    public enum Status {
        OK(0),
        FILES_REJECTED(3),
        GATE_FAILED(4),
        FAILED(1);

        private final int exitStatus;

        Status(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }
    }

    private final JsonObject json = new JsonObject();
    private final JsonArray jobs = new JsonArray();
    private final JsonArray notes = new JsonArray();
    private final JsonArray errors = new JsonArray();
    private final List<Throwable> failures = new ArrayList<>();
    private Status status = Status.OK;

    Summary(String lake, LocalDate date) {
        json.addProperty("status", "running");
        json.add("exit_status", null);
        json.addProperty("date", date.toString());
        json.addProperty("started_at", now());
        json.add("finished_at", null);
        json.addProperty("lake", lake);
        List.of("commit", "ingest", "compaction", "report", "findings", "gate").forEach(key -> json.add(key, null));
        json.add("jobs", jobs);
        json.add("notes", notes);
        json.add("errors", errors);
    }

    public Status status() {
        return status;
    }

    /** What the failed steps threw. */
    public List<Throwable> failures() {
        return List.copyOf(failures);
    }

    void ingested(Ingested ingested) {
        JsonObject counts = new JsonObject();
        for (FileStatus each : FileStatus.values()) {
            counts.addProperty(
                    Column.textOf(each),
                    ingested.opened().stream()
                            .filter(file -> file.status() == each)
                            .count());
        }
        counts.addProperty("unchanged", ingested.unchanged().size());
        JsonArray faults = new JsonArray();
        addFaults(ingested.opened(), true, faults);
        addFaults(ingested.unchanged(), false, faults);
        JsonObject step = step("ingest");
        step.addProperty("runs_added", ingested.runsAdded());
        step.addProperty("runs_replaced", ingested.runsReplaced());
        step.add("files", counts);
        step.add("faults", faults);
        step.add("notes", array(ingested.notes()));
        if (ingested.faulty()) {
            worsen(Status.FILES_REJECTED);
        }
    }

    private static void addFaults(List<Ingested.File> files, boolean isNew, JsonArray faults) {
        for (Ingested.File file : files) {
            if (file.status() == FileStatus.REJECTED || file.status() == FileStatus.PARTIAL) {
                JsonObject fault = new JsonObject();
                fault.addProperty("file", file.name());
                fault.addProperty("status", Column.textOf(file.status()));
                fault.addProperty("message", file.message());
                fault.addProperty("new", isNew);
                faults.add(fault);
            }
        }
    }

    void compacted(Compaction compaction) {
        JsonObject step = step("compaction");
        step.addProperty("parts_merged", compaction.merged());
        step.addProperty("parts_written", compaction.written());
    }

    void opened(long commit) {
        json.addProperty("commit", commit);
    }

    void answered(String name, String file, long rows, List<Note> notes) {
        JsonObject job = new JsonObject();
        job.addProperty("name", name);
        job.addProperty("file", file);
        job.addProperty("rows", rows);
        job.add("notes", array(Note.texts(notes)));
        job.add("note_details", new Gson().toJsonTree(notes));
        jobs.add(job);
    }

    void reported(String file, List<Report.Headline> headlines) {
        json.add("findings", new Gson().toJsonTree(headlines));
        json.addProperty("report", file);
    }

    void judged(Verdict gate, Map<String, String> sides) {
        JsonObject step = step("gate");
        step.addProperty("holds", gate.holds());
        List.of("base", "head").forEach(side -> step.addProperty(side, sides.get(side)));
        step.addProperty("methods_compared", gate.methodsCompared());
        step.add("failures", array(gate.failures()));
        if (!gate.holds()) {
            worsen(Status.GATE_FAILED);
        }
    }

    /** Returns whether the note is new. */
    boolean noted(String note) {
        boolean isNew = !notes.contains(new JsonPrimitive(note));
        if (isNew) {
            notes.add(note);
        }
        return isNew;
    }

    void failed(String step, Throwable failure) {
        failures.add(failure);
        JsonObject error = new JsonObject();
        error.addProperty("step", step);
        error.addProperty("message", Failures.describe(failure));
        errors.add(error);
        worsen(Status.FAILED);
    }

    void finish() {
        json.addProperty("status", Column.textOf(status));
        json.addProperty("exit_status", status.exitStatus);
        json.addProperty("finished_at", now());
    }

    String toJson() {
        return new GsonBuilder()
                        .serializeNulls()
                        .disableHtmlEscaping()
                        .setPrettyPrinting()
                        .create()
                        .toJson(json) + "\n";
    }

    private void worsen(Status other) {
        status = other.compareTo(status) > 0 ? other : status;
    }

    private JsonObject step(String name) {
        JsonObject step = new JsonObject();
        json.add(name, step);
        return step;
    }

    private static JsonArray array(List<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
