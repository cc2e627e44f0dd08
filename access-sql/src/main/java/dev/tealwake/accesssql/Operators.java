package dev.tealwake.accesssql;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Gives Access's operators their meaning. */
record Operators(Conversions convert) {
    Sql apply(Operator operator, List<Sql> operands) {
        Sql first = operands.get(0);
        Sql last = operands.getLast();
        return switch (operator) {
            case AND, OR ->
                list(
                        "({0})",
                        " " + operator.symbol() + " ",
                        operands.stream().map(convert::condition).toList());
            case NOT -> logic("(NOT {0})", first, last);
            case XOR -> logic("(({0} AND NOT {1}) OR ({1} AND NOT {0}))", first, last);
            case EQV -> logic("(({0} AND {1}) OR NOT ({0} OR {1}))", first, last);
            case IMP -> logic("({1} OR NOT {0})", first, last);
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
                test("({0} " + operator.symbol() + " {1})", comparable(operator, operands));
            // Access takes the bounds in either order.
            case BETWEEN ->
                test("({0} BETWEEN {1} AND {2} OR {0} BETWEEN {2} AND {1})", comparable(operator, operands));
            case IN -> in(comparable(operator, operands));
            case IS_NULL -> Sql.of(Type.CONDITION, "({0} IS NULL)", convert.value(first));
            case LIKE, ALIKE ->
                new LikePattern(last.fixedText("the pattern after Like"), operator)
                        .test(convert.text(first), convert.literals());
            case CONCATENATE -> concatenate(operands);
            case ADD -> add(first, last);
            case SUBTRACT -> subtract(first, last);
            case MULTIPLY -> arithmetic("*", first, last);
            case NEGATE -> negate(convert.number(first));
            case DIVIDE -> Sql.of(Type.DOUBLE, "({0} / NULLIF({1}, 0))", convert.real(first), convert.number(last));
            case DIVIDE_WHOLE -> divideWhole(first, last);
            case MOD -> Sql.of(Type.INTEGER, "({0} % NULLIF({1}, 0))", convert.integer(first), convert.integer(last));
            case POWER -> Sql.of(Type.DOUBLE, "POWER({0}, {1})", convert.real(first), convert.number(last));
        };
    }

    /** Brings both sides of a comparison to one type. Quoted text takes the other side's. */
    List<Sql> comparable(Operator operator, List<Sql> operands) {
        Set<Type> types = EnumSet.noneOf(Type.class);
        for (Sql operand : operands) {
            if (operand.type() != Type.NULL && !(operand.type() == Type.TEXT && operand.literal() != null)) {
                types.add(convert.value(operand).type());
            }
        }
        boolean equality = operator == Operator.EQUAL || operator == Operator.UNEQUAL || operator == Operator.IN;
        Type type = types.stream().reduce(Type::widest).orElse(Type.TEXT);
        if (type == Type.OPAQUE || (type == Type.GUID && !equality)) {
            throw new Refusal("it compares " + type.description() + ", which the server does differently");
        }
        if (types.size() > 1 && types.contains(Type.TEXT)) {
            throw new Refusal("it compares text with a value of another type");
        }
        if (equality && types.contains(Type.BOOLEAN) && operands.stream().allMatch(this::isYesNo)) {
            return operands.stream()
                    .map(operand -> convert.to(Type.BOOLEAN, operand))
                    .toList();
        }
        return operands.stream()
                .map(operand -> type.isNumeric() ? convert.number(operand) : convert.to(type, operand))
                .toList();
    }

    /** A written 1 beside a Yes/No value means true, as in UCanAccess. Access itself is reported to match no row. */
    private boolean isYesNo(Sql operand) {
        return convert.value(operand).type() == Type.BOOLEAN
                || (operand.type() == Type.INTEGER && "1".equals(operand.literal()));
    }

    /** The value in a form that sorts as in Access, where true comes before false. */
    Sql sortable(Sql value) {
        return comparable(Operator.LESS, List.of(value)).get(0);
    }

    /** Null counts as empty text, unless every part is Null. */
    private Sql concatenate(List<Sql> operands) {
        List<Sql> parts = operands.stream().map(convert::text).toList();
        if (parts.stream().allMatch(part -> part.literal() != null)) {
            return convert.literals().text(parts.stream().map(Sql::literal).collect(joining()));
        }
        Sql empty = convert.literals().text("");
        Sql whole = joinTexts(parts.stream()
                .map(part -> part.literal() != null ? part : Sql.of(Type.TEXT, "COALESCE({0}, {1})", part, empty))
                .toList());
        return parts.stream().anyMatch(part -> part.literal() != null)
                ? whole
                : Sql.of(
                        Type.TEXT,
                        "CASE WHEN COALESCE({0}) IS NOT NULL THEN {1} END",
                        Sql.joined(Type.TEXT, ", ", parts),
                        whole);
    }

    /** Null if any part is. */
    Sql joinTexts(List<Sql> parts) {
        return convert.spell(
                Type.TEXT,
                "({0})",
                "CONCAT({0})",
                Sql.joined(Type.TEXT, convert.dialect().pick(" + ", ", "), parts));
    }

    /** SQL Server takes a literal beyond 32 bits for a decimal, and would keep the fraction without the casts. */
    Sql divideWhole(Sql left, Sql right) {
        return convert.spell(
                Type.INTEGER,
                "(CAST({0} AS bigint) / NULLIF(CAST({1} AS bigint), 0))",
                "({0} DIV NULLIF({1}, 0))",
                convert.integer(left),
                convert.integer(right));
    }

    private Sql add(Sql left, Sql right) {
        Set<Type> types = EnumSet.of(left.type(), right.type());
        if (types.contains(Type.TEXT) && EnumSet.of(Type.TEXT, Type.NULL).containsAll(types)) {
            return joinTexts(List.of(convert.text(left), convert.text(right)));
        } else if (left.type() == Type.DATE) {
            return convert.addDays(left, convert.number(right));
        }
        return right.type() == Type.DATE ? convert.addDays(right, convert.number(left)) : arithmetic("+", left, right);
    }

    private Sql subtract(Sql left, Sql right) {
        if (left.type() != Type.DATE) {
            return arithmetic("-", left, right);
        }
        return right.type() == Type.DATE
                ? convert.daysBetween(right, left)
                : convert.addDays(left, negate(convert.number(right)));
    }

    private Sql arithmetic(String symbol, Sql left, Sql right) {
        Sql first = convert.number(left);
        Sql second = convert.number(right);
        Type type = first.type().widest(second.type());
        // SQL Server would multiply a real by money in single precision.
        Sql widened = type == Type.INTEGER ? convert.wide(first) : type == Type.DOUBLE ? convert.real(first) : first;
        return Sql.of(type, "({0} " + symbol + " {1})", widened, second);
    }

    private Sql negate(Sql number) {
        String literal = number.literal();
        return literal == null || literal.startsWith("-")
                ? Sql.of(number.type(), "(-{0})", number)
                : convert.literals().number("-" + literal);
    }

    private Sql logic(String template, Sql left, Sql right) {
        return Sql.of(Type.CONDITION, template, convert.condition(left), convert.condition(right));
    }

    private static Sql in(List<Sql> operands) {
        Sql choices = list("({0})", ", ", operands.subList(1, operands.size()));
        return Sql.of(Type.CONDITION, "({0} IN {1})", operands.get(0), choices);
    }

    private static Sql list(String template, String separator, List<Sql> parts) {
        return Sql.of(Type.CONDITION, template, Sql.joined(Type.CONDITION, separator, parts));
    }

    private static Sql test(String template, List<Sql> operands) {
        return Sql.of(Type.CONDITION, template, operands.toArray(Sql[]::new));
    }
}
