package dev.jitlake.schemas;

/** The types that a column can have. */
public enum ColumnType {
    STRING("VARCHAR"),
    INT("INTEGER"),
    LONG("BIGINT"),
    DOUBLE("DOUBLE"),
    BOOLEAN("BOOLEAN"),
    /** An instant, kept to the microsecond. */
    TIMESTAMP("TIMESTAMPTZ"),
    STRING_MAP("MAP(VARCHAR, VARCHAR)"),
    DOUBLE_MAP("MAP(VARCHAR, DOUBLE)");

    private final String sql;

    ColumnType(String sql) {
        this.sql = sql;
    }

    /** The type as DuckDB spells it. */
    public String sql() {
        return sql;
    }
}
