package dev.tealwake.ducklake;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;

/** A lake that tests write through the catalog's own classes. */
final class TestLake implements AutoCloseable {
    final Catalog catalog;
    final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");

    TestLake(Path folder, String url) throws SQLException {
        catalog = new Catalog(CatalogAddress.parse(url, folder, null, null));
        catalog.create(folder + "/data/", sql -> {});
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
        }
    }

    /** With the relation's columns. */
    LakeTable create(Commit commit, String name, String relation) {
        LakeTable table = commit.metadata().schema("cdc").plan(name);
        try (Statement statement = duckDb.createStatement();
                ResultSet columns = statement.executeQuery("DESCRIBE FROM " + relation)) {
            while (columns.next()) {
                table = table.add(columns.getString(1), columns.getString(2));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return commit.definitions().create("cdc", table);
    }

    LakeTable table(String name) {
        return catalog.read(metadata -> metadata.schema("cdc").tables().get(name));
    }

    NewFile write(LakeTable table, List<LakeColumn> columns, String relation) {
        String name = UUID.randomUUID() + ".parquet";
        new File(table.location()).mkdirs();
        String copy = NewFile.copyStatement(columns, relation, table.location() + name);
        try (Statement statement = duckDb.createStatement();
                ResultSet copied = statement.executeQuery(copy)) {
            copied.next();
            return NewFile.of(name, columns, copied);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void append(Commit commit, LakeTable table, String relation) {
        commit.files().append(table, List.of(write(table, table.columns(), relation)));
    }

    void commit(Consumer<Commit> changes) {
        catalog.commit(commit -> {
            changes.accept(commit);
            return true;
        });
    }

    /** Each row's values as text, with booleans as SQLite has them. */
    List<String> rows(String query) {
        return catalog.read(metadata -> metadata.sql().list(query, row -> {
            StringJoiner line = new StringJoiner("|");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                line.add(row.getObject(i) instanceof Boolean flag ? (flag ? "1" : "0") : row.getString(i));
            }
            return line.toString();
        }));
    }

    @Override
    public void close() throws SQLException {
        try (catalog) {
            duckDb.close();
        }
    }
}
