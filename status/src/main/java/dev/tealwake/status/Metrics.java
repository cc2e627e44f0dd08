package dev.tealwake.status;

import dev.tealwake.status.Status.Phase;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The status in Prometheus's text format. */
final class Metrics {
    static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final Map<String, GaugeSnapshot.Builder> gauges = new LinkedHashMap<>();
    private final CounterSnapshot.Builder events =
            CounterSnapshot.builder().name("tealwake_table_events").help("Offsets used in the table's topic.");

    private Metrics() {}

    static byte[] text(Status status) throws IOException {
        Metrics metrics = new Metrics();
        metrics.gauge("healthy", "1 if nothing is stopped or silent.", Labels.EMPTY, status.healthy() ? 1 : 0);
        status.sources().forEach(source -> metrics.add(source, status.time()));
        status.sinks().forEach(sink -> sink.targets().forEach(target -> metrics.add(sink, target, status.time())));

        MetricSnapshots.Builder all = MetricSnapshots.builder().metricSnapshot(metrics.events.build());
        metrics.gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, all.build());
        return out.toByteArray();
    }

    private void add(Status.Source source, long now) {
        Labels labels = Labels.of("source", source.name());
        gauge(
                "source_up",
                "1 if the source has a recent heartbeat and no error.",
                labels,
                source.error() == null ? 1 : 0);
        if (source.heartbeat() > 0) {
            gauge(
                    "source_heartbeat_age_seconds",
                    "Time since the source's last checkpoint.",
                    labels,
                    (now - source.heartbeat()) / 1000.0);
        }
        source.tables().forEach(table -> add(table, labels.add("table", table.name())));
    }

    private void add(Status.Table table, Labels labels) {
        events.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(labels)
                .value((double) table.events())
                .build());
        gauge(
                "table_stopped",
                "1 if the source cannot read the table.",
                labels,
                table.phase() == Phase.STOPPED ? 1 : 0);
        if (table.rows() != null) {
            gauge("table_rows", "Rows in the table.", labels, table.rows().doubleValue());
        }
        for (Status.Copy copy : table.copies()) {
            Labels own = labels.add("sink", copy.sink());
            gauge("sink_lag_seconds", "How far the sink's table is behind the source.", own, copy.lag());
            gauge(
                    "sink_table_stopped",
                    "1 if the sink cannot keep the table current.",
                    own,
                    copy.phase() == Phase.STOPPED ? 1 : 0);
            gauge("sink_rows_set_aside", "Rows that are not in the sink's table.", own, (double) copy.setAside());
        }
    }

    private void add(Status.Sink sink, Status.Target target, long now) {
        Labels labels = Labels.of("sink", sink.name(), "source", target.source());
        gauge("sink_up", "1 if the source's heartbeat reaches the sink.", labels, target.error() == null ? 1 : 0);
        if (target.heartbeat() > 0) {
            gauge(
                    "sink_heartbeat_age_seconds",
                    "Age of the last heartbeat that reached the sink.",
                    labels,
                    (now - target.heartbeat()) / 1000.0);
        }
    }

    private void gauge(String name, String help, Labels labels, double value) {
        gauges.computeIfAbsent(
                        name,
                        _ -> GaugeSnapshot.builder().name("tealwake_" + name).help(help))
                .dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }
}
