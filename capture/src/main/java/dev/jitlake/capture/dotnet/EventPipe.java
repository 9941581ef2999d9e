package dev.jitlake.capture.dotnet;

import java.nio.file.Path;
import java.util.Map;

/** What a trace records, and the environment that makes a runtime write it. */
enum EventPipe {
    /** Modules, compilations, inline and tail-call decisions, tiering, the tokens of inlined methods, and PGO's use. */
    JIT("0x15000001018", ""),

    /** Also allocation ticks and CPU samples. */
    JIT_AND_SAMPLES("0x15000001019", ",Microsoft-DotNETCore-SampleProfiler:0:5");

    static final String SUFFIX = ".nettrace";

    private static final String INLINE_TREES = ",Microsoft-Windows-DotNETRuntimePrivate:0x40000:5";

    /** 6.0 crashes at start-up when it is given a second provider. */
    private static final int FIRST_WITH_SEVERAL_PROVIDERS = 7;

    private final String keywords;
    private final String sampler;

    EventPipe(String keywords, String sampler) {
        this.keywords = keywords;
        this.sampler = sampler;
    }

    void enable(Framework framework, Path trace, Map<String, String> environment) {
        String others = framework.major() >= FIRST_WITH_SEVERAL_PROVIDERS ? INLINE_TREES + sampler : "";
        enable(keywords + ":5" + others, trace, environment);
        environment.put("DOTNET_RichDebugInfo", "1");
    }

    /**
     * Only modules, and the start and the end of each compilation: the events of its decisions would add to its time. The
     * rundown stays on, since its names tell which compilations the tracing itself caused.
     */
    static void enableForTotals(Path trace, Map<String, String> environment) {
        enable("0x18:5", trace, environment);
    }

    private static void enable(String events, Path trace, Map<String, String> environment) {
        environment.put("DOTNET_EnableEventPipe", "1");
        environment.put("DOTNET_EventPipeOutputPath", trace.toString());
        environment.put("DOTNET_EventPipeConfig", "Microsoft-Windows-DotNETRuntime:" + events);
        environment.put("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    }
}
