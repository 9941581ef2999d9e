package dev.jitlake.cli.common;

import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code --base} and {@code --head} options of the commands that can compare. */
public final class SidesOption {
    @Option(
            names = "--base",
            paramLabel = "KEY=VALUE",
            description =
                    "Compare with these runs, chosen as by --where. LABEL=latest and LABEL=previous are its last two values.")
    List<String> base = new ArrayList<>();

    @Option(names = "--head", paramLabel = "KEY=VALUE", description = "The runs to hold against --base.")
    List<String> head = new ArrayList<>();

    /** The sides as the job {@code diff} takes them; empty if there are none. */
    public Map<String, String> parameters() {
        if (base.isEmpty() != head.isEmpty()) {
            throw new UsageException("--base and --head go together");
        }
        return base.isEmpty() ? Map.of() : Map.of("base", String.join(",", base), "head", String.join(",", head));
    }
}
