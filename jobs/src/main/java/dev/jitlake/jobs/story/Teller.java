package dev.jitlake.jobs.story;

import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Story.Finding;
import dev.jitlake.jobs.story.Story.Method;
import dev.jitlake.jobs.story.Story.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Tells the story of any method of one run. It reads the run once, and needs the lake no more. */
final class Teller {
    private final Story.Run run;
    private final UnaryOperator<String> onThisLake;
    private final RunFacts facts;
    private final Findings findings;
    private final List<String> unknown;
    private final Map<String, Integer> namesakes = new HashMap<>();

    Teller(Analysis analysis, Story.Run run, UnaryOperator<String> onThisLake) {
        this.run = run;
        this.onThisLake = onThisLake;
        facts = analysis.overRuns(Set.of(run.id()), () -> new RunFacts(new Queries(analysis)));
        findings = new Findings(facts);
        unknown = BlindSpots.of(facts);
        facts.names.all().forEach(known -> namesakes.merge(known.method().name(), 1, Integer::sum));
    }

    /** The most sampled first, then the most compiled and the most called. */
    List<Method> methods() {
        return facts.names.all().stream()
                .map(Names.Known::method)
                .sorted(Comparator.<Method>comparingLong(method -> facts.cpu.self(method.id()))
                        .thenComparingInt(method ->
                                RunFacts.of(facts.compilations, method.id()).size())
                        .thenComparingInt(
                                method -> facts.bodies.callsTo(method.id()).size())
                        .reversed())
                .toList();
    }

    Story tell(long id, int entriesPerSection) {
        Method method = facts.names.method(id);
        Scope scope = new Scope(facts, id);
        Callers callers = new Callers(facts, id);
        Compilations compilations = new Compilations(facts, id);
        List<Topic> topics = new ArrayList<>(List.of(compilations.topic()));
        topics.addAll(callers.topics());
        topics.add(new Calls(facts, scope).topic());
        topics.add(new Allocations(facts, scope).topic());
        topics.add(new Traps(facts, id).topic());
        String command = commandForAll(method);
        List<Section> sections = topics.stream()
                .filter(topic -> topic.total() > 0)
                .map(topic -> new Section(
                        topic.name(), topic.title(), topic.entries().apply(entriesPerSection), topic.total(), command))
                .toList();
        List<Finding> wrong = findings.of(scope, callers);
        long samples = facts.cpu.total();
        return new Story(
                run,
                method,
                compilations.summary(),
                samples == 0 ? null : (double) facts.cpu.self(id) / samples,
                wrong,
                sections,
                unknown);
    }

    private String commandForAll(Method method) {
        String name = ShellWords.method(method.name());
        List<String> words = new ArrayList<>(List.of("jitlake", "explain", name, "--all"));
        if (namesakes.getOrDefault(method.name(), 0) > 1 || !name.equals(method.name())) {
            words.add("--id=" + method.id());
        }
        words.addAll(List.of("--where", "run_id=" + run.id()));
        return onThisLake.apply(ShellWords.line(words));
    }
}
