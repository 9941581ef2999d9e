package dev.jitlake.ingest.graal;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A method as Graal prints it, {@code java.util.HashMap.put(Object, Object)}: without its result, and without the
 * packages of its parameters.
 *
 * @param isTypeExact false for a generated class, whose kind and address Graal replaces with a digest
 */
record PrintedMethod(JvmType type, boolean isTypeExact, String name, String parameters) {
    private static final Pattern PARAMETER = Pattern.compile("\\[*+(?:L[^;]++;|[BCDFIJSZ])");
    private static final Pattern DIGESTED_LAMBDA = Pattern.compile("(?<=\\$\\$Lambda)\\$\\p{Alnum}{20,}$");
    private static final Pattern DIGESTED_FORM = Pattern.compile("(?<=\\.LambdaForm\\$)\\p{Alnum}{16,}$");

    static @Nullable PrintedMethod parse(String text) {
        int open = text.lastIndexOf('(');
        int dot = text.lastIndexOf('.', open);
        if (dot <= 0 || !text.endsWith(")")) {
            return null;
        }
        String printed = text.substring(0, dot);
        String type = DIGESTED_FORM
                .matcher(DIGESTED_LAMBDA.matcher(printed).replaceFirst(""))
                .replaceFirst("MH");
        return new PrintedMethod(
                JvmType.of(type), type.equals(printed), text.substring(dot + 1, open), text.substring(open));
    }

    boolean is(JvmMethod method) {
        return hasTypeOf(method) && hasSignatureOf(method);
    }

    boolean hasTypeOf(JvmMethod method) {
        JvmType other = method.type();
        // The MH of a digested form stands for DMH and BMH too.
        return isTypeExact
                ? type.name().equals(other.name())
                : other.hidden() && other.stable().startsWith(type.stable().replaceFirst("MH$", ""));
    }

    boolean hasSignatureOf(JvmMethod method) {
        return name.equals(method.name()) && hasParametersOf(method.descriptor());
    }

    boolean hasParametersOf(String descriptor) {
        return parameters.equals(PARAMETER
                .matcher(descriptor)
                .region(0, descriptor.indexOf(')') + 1)
                .results()
                .map(parameter -> Type.getType(parameter.group()).getClassName())
                .map(full -> full.substring(full.lastIndexOf('.') + 1))
                .collect(Collectors.joining(", ", "(", ")")));
    }
}
