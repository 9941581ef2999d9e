// What each kernel runs first.
import dev.jitlake.api.InlineTrees;
import dev.jitlake.api.Jitlake;
import dev.jitlake.api.Table;
import dev.jitlake.notebooks.Chart;
import java.nio.file.Path;
import java.util.stream.*;

<T> void jitlake$render(Class<T> type, java.util.function.Function<T, String> html, java.util.function.Function<T, String> text) {
    getKernelInstance().getRenderer().createRegistration(type).preferring("text/html").supporting("text/plain").register((value, context) -> {
        context.getOutputContainer().putHTML(html.apply(value));
        context.getOutputContainer().putText(text.apply(value));
    });
}

jitlake$render(Table.class, table -> dev.jitlake.notebooks.Display.html(table), table -> "Table of " + table.size() + " x " + table.columns().size());
jitlake$render(InlineTrees.class, trees -> dev.jitlake.notebooks.Display.html(trees), trees -> "Inline trees");
jitlake$render(Chart.class, Chart::html, Chart::toString);

void show(Object value) {
    display(value);
}

void show(Table table, int rows) {
    display(dev.jitlake.notebooks.Display.html(table, rows), "text/html");
}
