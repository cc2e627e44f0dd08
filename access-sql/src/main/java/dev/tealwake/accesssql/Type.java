package dev.tealwake.accesssql;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.schemas.Column;

/** The types that decide how an expression is written. The numeric ones are in order of width. */
enum Type {
    NULL("Null"),
    /** A predicate, which SQL Server does not accept as a value. */
    CONDITION("a condition"),
    /** Held as 0 or 1, as in the mirror. As a number, true is -1. */
    BOOLEAN("a Yes/No value"),
    INTEGER("a whole number"),
    DECIMAL("a decimal number"),
    DOUBLE("a floating-point number"),
    TEXT("text"),
    DATE("a date"),
    GUID("a GUID"),
    /** Can be selected, counted and tested for Null, but no more. */
    OPAQUE("a binary or unsupported value");

    private final String description;

    Type(String description) {
        this.description = description;
    }

    static Type of(Column column) {
        return switch (requireNonNullElse(column.declaredType(), column.type()).kind()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> INTEGER;
            case DECIMAL, UBIGINT -> DECIMAL;
            case FLOAT, DOUBLE -> DOUBLE;
            case VARCHAR -> TEXT;
            case DATE, TIMESTAMP -> DATE;
            case UUID -> GUID;
            case BLOB, DECIMAL_TEXT, TIMESTAMPTZ, INTERVAL -> OPAQUE;
        };
    }

    boolean isNumeric() {
        return compareTo(CONDITION) >= 0 && compareTo(DOUBLE) <= 0;
    }

    Type widest(Type other) {
        return compareTo(other) >= 0 ? this : other;
    }

    String description() {
        return description;
    }
}
