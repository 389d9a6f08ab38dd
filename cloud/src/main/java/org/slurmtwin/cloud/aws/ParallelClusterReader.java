package org.slurmtwin.cloud.aws;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.cloud.catalog.Cloud;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.internal.Names;

/**
 * Reads an AWS ParallelCluster 3 configuration. Only what bears on Slurm or the bill is looked at.
 *
 * <pre>{@code
 * CloudCluster cluster = new ParallelClusterReader().read(Path.of("cluster.yaml"));
 * }</pre>
 */
public final class ParallelClusterReader {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(?:\\{(\\w++)}|([A-Za-z_]\\w*+))");
  private static final Pattern VERSION_2 = Pattern.compile("(?m)^\\[cluster ");
  private static final int LONGEST_VALUE = 1 << 20;

  private final Map<String, String> variables = new LinkedHashMap<>();
  private String name = "";
  private VmCatalog catalog = VmCatalog.builtIn();
  private Consumer<Diagnostic> warnings = warning -> {};

  public ParallelClusterReader() {}

  /** Fills in a placeholder such as {@code ${INSTANCE}}, as envsubst would. */
  public ParallelClusterReader variable(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  /** Names the cluster, which its file does not. The default is {@code parallelcluster}. */
  public ParallelClusterReader name(String name) {
    this.name = name.strip();
    return this;
  }

  public ParallelClusterReader catalog(VmCatalog catalog) {
    this.catalog = catalog;
    return this;
  }

  public ParallelClusterReader onWarning(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Returns the cluster, or throws an {@code InputException} with every fault found. */
  public CloudCluster read(Path file) throws IOException {
    return read(Source.read(file));
  }

  /** The same for text in memory; {@code fileName} appears in messages. */
  public CloudCluster read(String fileName, String text) {
    return read(Source.of(fileName, text));
  }

  private CloudCluster read(Source source) {
    Tree top = parse(source);
    var fields = new Fields(new Findings(warnings), this::fillIn);
    Tree scheduling = top.get("Scheduling");
    if (scheduling.kind() != Tree.Kind.RECORD) {
      throw scheduling
          .place()
          .refusal(
              "wrong-file",
              "this is no ParallelCluster 3 configuration: it has no Scheduling section",
              "give the file that 'pcluster create-cluster' takes");
    }
    fields.refuseSlips(
        scheduling,
        List.of("Scheduler", "ScalingStrategy", "SlurmSettings", "SlurmQueues"),
        List.of());
    if (!fields.text(scheduling.get("Scheduler"), "Scheduler", "slurm").equalsIgnoreCase("slurm")) {
      throw scheduling
          .get("Scheduler")
          .place()
          .refusal("wrong-file", "this cluster does not run Slurm", "set Scheduler: slurm");
    }
    fields.refuseUnnamed(variables.keySet(), source);
    String region = fields.optional(top.get("Region")).text();
    var sizes =
        new Sizes(
            withOwnTypes(top.get("DevSettings").get("InstanceTypesData")),
            Cloud.AWS,
            region,
            "for others, give --catalog what 'aws ec2 describe-instance-types' prints",
            fields.findings);
    var queues = new Queues(fields, sizes, region);
    queues.read(scheduling.get("SlurmQueues"));
    String cluster = name.isEmpty() ? "parallelcluster" : name;
    ParallelCluster product =
        new SlurmSettings(top, fields).product(Ascii.toLowerCase(Names.forHost(cluster)), queues);
    List<CloudCluster.Server> servers = servers(top, fields, sizes);
    fields.findings.throwIfFatal();
    return new CloudCluster(cluster, queues.declared.arrays, servers, Map.of(), product);
  }

  private static Tree parse(Source source) {
    if (VERSION_2.matcher(source.text()).find()) {
      throw source
          .whole()
          .refusal(
              "wrong-file",
              "this is a configuration of ParallelCluster 2",
              "convert it with pcluster3-config-converter");
    }
    return Tree.yamlWithAliases(source);
  }

  private VmCatalog withOwnTypes(Tree json) {
    return json.text().isBlank()
        ? catalog
        : catalog.with(json.place().origin() + ": InstanceTypesData", json.text());
  }

  private static List<CloudCluster.Server> servers(Tree top, Fields fields, Sizes sizes) {
    List<CloudCluster.Server> servers = new ArrayList<>();
    Tree head = top.get("HeadNode").get("InstanceType");
    if (head.isPresent()) {
      sizes
          .server(SlurmSettings.HEAD_NODE, fields.optional(head).text(), 1, head.place())
          .ifPresent(servers::add);
    }
    for (Tree pool : top.get("LoginNodes").get("Pools").items()) {
      Tree type = pool.get("InstanceType");
      sizes
          .server(
              "login-" + Names.forHost(fields.optional(pool.get("Name")).text()),
              fields.optional(type).text(),
              fields.whole(fields.optional(pool.get("Count")), "Count", 0, 1000, 1),
              type.place())
          .ifPresent(servers::add);
    }
    return servers;
  }

  private Tree fillIn(Tree value) throws Fields.Unresolved {
    if (value.text().indexOf('$') < 0) {
      return value;
    }
    var text = new StringBuilder();
    Matcher found = PLACEHOLDER.matcher(value.text());
    while (found.find()) {
      String variable = found.group(found.group(1) == null ? 2 : 1);
      String given = variables.get(variable);
      if (given == null || text.length() > LONGEST_VALUE) {
        throw new Fields.Unresolved(
            value.place(),
            given == null ? "the placeholder " + variable + " has no value" : "it is over 1 MiB",
            "write the value here, or give -P " + variable + "=VALUE");
      }
      found.appendReplacement(text, Matcher.quoteReplacement(given));
    }
    return Fields.scalar(found.appendTail(text).toString(), value.place());
  }
}
