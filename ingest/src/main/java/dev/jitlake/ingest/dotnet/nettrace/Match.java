package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.metadata.Flow;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the metadata says about a method. Where several methods come into question, it holds what they agree on.
 *
 * @param module null unless it is one method
 * @param ilBytes or {@link MethodDef#UNKNOWN}
 * @param source the value for {@code inlines.callee_bytes_source}
 */
record Match(
        @Nullable LoadedModule module,
        int token,
        int ilBytes,
        @Nullable Boolean isAggressiveInlining,
        boolean isNoInlining,
        @Nullable Flow flow,
        String source) {
    static final Match NONE = new Match(null, 0, MethodDef.UNKNOWN, null, false, null, "");

    static Match of(LoadedModule module, MethodDef method, String source) {
        return new Match(
                module,
                method.token(),
                method.ilBytes(),
                method.implFlags() == MethodDef.UNKNOWN ? null : method.isAggressiveInlining(),
                method.isNoInlining(),
                method.flow(),
                source);
    }

    static Match common(List<Match> candidates) {
        Match common = candidates.isEmpty() ? NONE : candidates.get(0);
        for (int i = 1; i < candidates.size(); i++) {
            common = common.and(candidates.get(i));
        }
        return common;
    }

    private Match and(Match other) {
        return new Match(
                Objects.equals(module, other.module) && token == other.token ? module : null,
                token,
                ilBytes == other.ilBytes ? ilBytes : MethodDef.UNKNOWN,
                Objects.equals(isAggressiveInlining, other.isAggressiveInlining) ? isAggressiveInlining : null,
                isNoInlining && other.isNoInlining,
                flow == other.flow ? flow : null,
                source);
    }
}
