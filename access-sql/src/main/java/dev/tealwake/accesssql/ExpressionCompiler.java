package dev.tealwake.accesssql;

import dev.tealwake.accesssql.Expression.Applied;
import dev.tealwake.accesssql.Expression.Call;
import dev.tealwake.accesssql.Expression.Literal;
import dev.tealwake.accesssql.Expression.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Turns a parsed expression into typed SQL, from the leaves up. */
final class ExpressionCompiler {
    private final Functions functions;
    private final Budget budget;
    private final Function<Name, Sql> names;
    private final Function<Expression, Sql> subqueries;
    private final Set<Sql> groupKeys;

    ExpressionCompiler(
            Functions functions, Budget budget, Function<Name, Sql> names, Function<Expression, Sql> subqueries) {
        this(functions, budget, names, subqueries, Set.of());
    }

    private ExpressionCompiler(
            Functions functions,
            Budget budget,
            Function<Name, Sql> names,
            Function<Expression, Sql> subqueries,
            Set<Sql> groupKeys) {
        this.functions = functions;
        this.budget = budget;
        this.names = names;
        this.subqueries = subqueries;
        this.groupKeys = groupKeys;
    }

    /** For MariaDB's HAVING, which sees the columns inside a computed group key only through an aggregate. */
    ExpressionCompiler aggregating(Set<Sql> keys) {
        return new ExpressionCompiler(functions, budget, names, subqueries, keys);
    }

    Sql compile(Expression expression) {
        Sql sql = budget.nested(() -> translate(expression));
        budget.spend(sql.text());
        Sql value = functions.convert().value(sql);
        return groupKeys.contains(value) ? Sql.of(value.type(), "MIN({0})", value) : sql;
    }

    Sql value(Expression expression) {
        return functions.convert().value(compile(expression));
    }

    Sql condition(Expression expression) {
        return functions.convert().condition(compile(expression));
    }

    private Sql translate(Expression expression) {
        return switch (expression) {
            case Literal literal -> functions.convert().literals().of(literal.token());
            case Name name -> names.apply(name);
            case Call call ->
                functions.call(call, (Aggregates.includes(call.function()) ? aggregating(Set.of()) : this)::compile);
            case Applied applied -> {
                List<Sql> operands = new ArrayList<>();
                for (Expression operand : applied.operands()) {
                    operands.add(applied.operator().isArithmetic() ? arithmeticOperand(operand) : compile(operand));
                }
                yield new Operators(functions.convert()).apply(applied.operator(), operands);
            }
            default -> subqueries.apply(expression);
        };
    }

    /** Nz of a number, with no second argument, is empty text on its own but zero in arithmetic. */
    private Sql arithmeticOperand(Expression operand) {
        if (operand instanceof Call call
                && call.function().equals("NZ")
                && call.arguments().size() == 1) {
            Sql value = compile(call.arguments().get(0));
            Sql fallback = value.type().isNumeric()
                    ? Sql.integer(0)
                    : functions.convert().literals().text("");
            return new ChoiceFunctions(functions.convert()).coalesce(value, fallback);
        }
        return compile(operand);
    }
}
