package dev.jitlake.cli.query;

import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.reference.Schema;
import dev.jitlake.jobs.reference.Schema.Field;
import dev.jitlake.jobs.reference.Schema.Relation;
import dev.jitlake.jobs.result.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.Column.Overflow;
import picocli.CommandLine.Help.TextTable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        description = "Explain the columns of the tables and views. It needs no lake.",
        footer = {"", "Examples:", "  jitlake schema inlines_named", "  jitlake schema --format csv"})
public final class SchemaCommand extends BaseCommand implements Callable<Integer> {
    private static final int LINE_WIDTH = 100;
    private static final int INDENT = 2;
    private static final List<String> COLUMNS = List.of("table", "kind", "column", "type", "nullable", "meaning");

    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "A table or view. Default: all.")
    @Nullable
    String name;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, which is the default, or one row per column as csv, json or markdown.")
    Format format = Format.TABLE;

    @Override
    public Integer call() throws IOException {
        List<Relation> relations = name == null ? Schema.all() : List.of(Schema.find(name));
        if (format == Format.TABLE) {
            out().print(String.join("\n", relations.stream().map(this::explain).toList()));
        } else {
            format.write(rowsOf(relations).rows(), out());
        }
        return ExitStatus.DONE;
    }

    /** Among all the others, a view only names the columns that it inherits. */
    private String explain(Relation relation) {
        boolean isAlone = name != null;
        String title = relation.name() + (relation.isView() ? " (view): " : ": ") + relation.about();
        List<Field> fields = isAlone ? relation.fields() : relation.own();
        int nameWidth = widthOf(fields, Field::name);
        int typeWidth = widthOf(fields, SchemaCommand::typeOf);
        TextTable columns = table(
                new Column(nameWidth, INDENT, Overflow.SPAN),
                new Column(typeWidth, INDENT, Overflow.SPAN),
                new Column(LINE_WIDTH - nameWidth - typeWidth, INDENT, Overflow.WRAP));
        columns.indentWrappedLines = 0;
        fields.forEach(field -> columns.addRowValues(field.name(), typeOf(field), field.meaning()));
        StringBuilder text = new StringBuilder(paragraph(0, title)).append(columns);
        if (!isAlone) {
            relation.inherited()
                    .forEach((origin, names) ->
                            text.append(paragraph(INDENT, "From " + origin + ": " + String.join(", ", names))));
        }
        return text.toString();
    }

    private static String typeOf(Field field) {
        return field.type() + (field.nullable() == null || field.nullable() ? "" : " NOT NULL");
    }

    private static int widthOf(List<Field> fields, Function<Field, String> cell) {
        return INDENT + fields.stream().map(cell).mapToInt(String::length).max().orElse(0);
    }

    private static String paragraph(int indent, String text) {
        TextTable lines = table(new Column(LINE_WIDTH, indent, Overflow.WRAP));
        lines.addRowValues(text);
        return lines.toString();
    }

    private static TextTable table(Column... columns) {
        return TextTable.forColumns(Help.defaultColorScheme(Help.Ansi.OFF), columns);
    }

    private static Result rowsOf(List<Relation> relations) {
        List<Result.Line> lines = new ArrayList<>();
        for (Relation relation : relations) {
            String kind = relation.isView() ? "view" : "table";
            for (Field field : relation.fields()) {
                lines.add(new Result.Line(
                        COLUMNS,
                        Arrays.<@Nullable Object>asList(
                                relation.name(), kind, field.name(), field.type(), field.nullable(), field.meaning())));
            }
        }
        return new Result(COLUMNS, lines, List.of());
    }
}
