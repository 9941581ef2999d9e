package dev.jitlake.lab.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.jitlake.capture.CaptureFolder;
import dev.jitlake.lab.vm.Sequel;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy met in one VM. It is kept beside the runs, for the user and for the summary of a resumed capture.
 *
 * @param setting the policy's name and the swept flags
 * @param afterwards null unless the program went on with the code
 */
record Findings(
        String setting,
        int repeat,
        int roots,
        int rounds,
        long sites,
        long defaultCodeBytes,
        long codeBytes,
        List<Verdict> notFollowed,
        List<NotReplayed> notReplayed,
        List<LeftOut> leftOut,
        @Nullable Afterwards afterwards) {
    static final String FILE = "jitlake-policy.json";

    private static final Gson JSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create();

    /** Its site has this id in the lake too. */
    record Verdict(
            String root,
            long siteId,
            @Nullable String caller,
            int callOffset,
            @Nullable String callee,
            boolean inline,
            String reason) {}

    /** The policy agrees with the default's tree, which a replay did not give, so the default compiled the root again. */
    record NotReplayed(String root, long codeBytes, long replayCodeBytes) {}

    record LeftOut(String root, String cause) {}

    /**
     * @param timeNs from the program's release to its exit
     * @param laterCompiles what C2 compiled in that time by its own rules
     */
    record Afterwards(long timeNs, List<ThrownAway> thrownAway, List<String> laterCompiles) {
        static Afterwards of(Sequel sequel, List<SteeredRoot> installed) {
            List<ThrownAway> thrownAway = new ArrayList<>();
            for (SteeredRoot root : installed) {
                Sequel.Discard discard = sequel.discards().get(root.latest().compileId());
                if (discard != null) {
                    thrownAway.add(new ThrownAway(
                            root.root().toString(), discard.after().toNanos(), discard.reason()));
                }
            }
            thrownAway.sort(Comparator.comparingLong(ThrownAway::afterNs));
            return new Afterwards(sequel.time().toNanos(), thrownAway, sequel.compiled());
        }
    }

    record ThrownAway(String root, long afterNs, @Nullable String reason) {}

    void writeTo(Path folder) throws IOException {
        // Obfuscated names hold lone surrogates, on which a Writer would throw.
        Files.write(folder.resolve(FILE), (JSON.toJson(this) + "\n").getBytes(UTF_8));
    }

    /** Those of a capture's finished shards. */
    static List<Findings> allIn(Path capture) {
        try {
            List<Findings> all = new ArrayList<>();
            for (Path file : CaptureFolder.finishedFiles(capture, FILE)) {
                all.add(JSON.fromJson(Files.readString(file), Findings.class));
            }
            return all;
        } catch (IOException | JsonParseException e) {
            throw new JitlakeException(capture + ": cannot read a " + FILE + " in it: " + e.getMessage(), e);
        }
    }
}
