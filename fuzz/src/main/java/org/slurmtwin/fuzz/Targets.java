package org.slurmtwin.fuzz;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Verify.verify;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static org.slurmtwin.fuzz.Parser.ofFile;
import static org.slurmtwin.fuzz.Parser.ofLine;
import static org.slurmtwin.fuzz.Parser.ofReply;

import com.google.common.base.Suppliers;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slurmtwin.cloud.aws.ParallelClusterReader;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.cloud.gcp.BlueprintReader;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.commands.output.JobTables;
import org.slurmtwin.commands.output.JsonOutput;
import org.slurmtwin.commands.output.JsonShares;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.sacct.PastEvents;
import org.slurmtwin.commands.text.Quantities;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.check.Report;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.fuzz.Parser.Input;
import org.slurmtwin.live.recording.Recording;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.history.Rules;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadFormat;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.plan.Goal;
import org.slurmtwin.topology.discover.BlockRules;
import org.slurmtwin.topology.discover.Domains;
import org.slurmtwin.topology.discover.Fabric;
import org.slurmtwin.topology.discover.RawData;
import org.slurmtwin.topology.draw.TopologyDrawing;

/** The parsers, in groups that are fuzzed together. */
final class Targets {
  static final List<Path> NAMED_BY_SCENARIOS =
      List.of(
          Path.of("examples/cloud-burst/slurm.conf"),
          Path.of("examples/history/jobs.csv"),
          Path.of("examples/cyclecloud/arrays.yaml"));

  private static final String CLOUD = "examples/cyclecloud/";
  private static final String COMMANDS = "slurm-commands/src/test/resources/";
  private static final String OUTPUT = COMMANDS + "output/*/";
  private static final String VALUES = "fuzz/seeds/values.txt";
  private static final String WHAT_IFS = "fuzz/seeds/what-ifs.txt";
  private static final Supplier<Baseline> BASELINE =
      Suppliers.memoize(() -> Baseline.read(Path.of("examples/what-if/scenario.yaml")));
  private static final Map<String, String> SAMPLES = new HashMap<>();
  private static final Map<String, List<Parser>> ALL = new LinkedHashMap<>();

  static {
    add(
        "conf",
        ofFile("{examples/**,fuzz/seeds}/slurm.conf", in -> check(in, "slurm.conf")),
        ofFile("{examples/*,fuzz/seeds}/gres.conf", in -> check(in, "gres.conf")),
        ofFile("fuzz/seeds/cgroup.conf", in -> check(in, "cgroup.conf")),
        ofFile("examples/**/{topology,racks}.conf", in -> check(in, "topology.conf")),
        ofFile("examples/*/topology.yaml", in -> check(in, "topology.yaml")),
        ofFile(
            "examples/*/slurmd-C.txt",
            in -> Checker.of(in.version()).withHardware(in.file()).check(site())));
    add(
        "values",
        ofLine(VALUES, Targets::hostlist),
        ofLine(VALUES, in -> TimeLimit.parse(in.text()).roundedUpToMinutes()),
        ofLine(VALUES, in -> SlurmTimes.parse(in.text(), Scenario.DEFAULT_START)),
        ofLine(VALUES, in -> Quantities.tres(in.text())),
        ofLine(VALUES, in -> ArraySpec.parse(in.text())),
        ofLine(VALUES, in -> Dependencies.parse(in.text())),
        ofLine(VALUES, in -> Licenses.parse(in.text())));
    add(
        "commands",
        ofLine("fuzz/seeds/sbatch.txt", in -> Sbatch.format(Sbatch.parse(in.text()))),
        ofLine("fuzz/seeds/sbatch.txt", in -> Sbatch.recover("sbatch " + in.text())),
        ofLine("fuzz/seeds/scontrol.txt", in -> AdminCommand.parse(in.text()).namedNodes()),
        ofFile(COMMANDS + "accounts/*", in -> AccountsReader.read(List.of(in.file()))));
    add(
        "jobs",
        ofFile("{examples/history,examples/incidents/0*,fuzz/seeds}/jobs.csv", Targets::workload));
    add("swf", ofFile("fuzz/seeds/*.swf", Targets::workload));
    add(
        "sacct",
        ofFile("{examples/*/sacct.txt,*/src/test/resources/sacct/26.05/*}", Targets::workload),
        ofFile("fuzz/seeds/sacct.json", Targets::workload),
        ofFile(
            COMMANDS + "events/*",
            in -> PastEvents.read(List.of(in.file()), Scenario.DEFAULT_START, UTC)));
    add(
        "scenario",
        ofFile("{examples/**,fuzz/seeds}/{scenario,cured}.yaml", Targets::scenario),
        ofFile("examples/history/rules.yaml", in -> Rules.read(in.file())));
    add(
        "template",
        ofFile(CLOUD + "template.txt", in -> generate(template(in.text()))),
        new Parser("fuzz/seeds/expressions.txt", true, InputException.class, Targets::expression),
        ofFile(
            CLOUD + "parameters.json",
            in -> template(sample(CLOUD + "template.txt")).parameters("p", in.text()).read()));
    add(
        "cloud",
        ofFile(CLOUD + "status.json", in -> generate(new ClusterReader().status("s", in.text()))),
        ofFile(CLOUD + "arrays.yaml", in -> generate(new ClusterReader().arrays("a", in.text()))),
        ofFile(CLOUD + "autoscale.json", in -> status().config("c", in.text()).read()),
        ofFile(
            "{" + CLOUD + "sizes.csv,fuzz/seeds/prices.json}",
            in -> status().catalog(VmCatalog.builtIn().with("sizes", in.text())).read()),
        ofFile(CLOUD + "slurmd-C.txt", in -> Generator.of(status().read()).check(in.file())));
    add(
        "clouds",
        ofFile(
            "examples/clouds/**/{cluster,two-resources}.yaml",
            in -> Generator.of(new ParallelClusterReader().read("c", in.text())).all()),
        ofFile(
            "examples/clouds/gcp/blueprint.yaml",
            in -> Generator.of(new BlueprintReader().read("b", in.text())).all()),
        ofFile(
            "fuzz/seeds/instance-types.json", in -> VmCatalog.builtIn().with("sizes", in.text())));
    add(
        "what-ifs",
        new Parser(WHAT_IFS, true, InputException.class, Targets::whatIf),
        new Parser(WHAT_IFS, true, InputException.class, in -> Goal.parse(in.text())));
    ALL.put("emulator", EmulatorInputs.commands());
    String sharp = "examples/topology/fabric/sharp-topology.txt";
    String guids = "examples/topology/fabric/node-guids.txt";
    add(
        "topology",
        ofFile("examples/**/ibnetdiscover.out", in -> Fabric.read(raw(in.text())).toTree("t")),
        ofFile(sharp, in -> Fabric.read(raw(in.text()), raw(sample(guids))).toTree("t")),
        ofFile(guids, in -> Fabric.read(raw(sample(sharp)), raw(in.text())).toTree("t")),
        ofFile(
            "examples/**/nvlink.txt",
            in ->
                Domains.fromNvlink(raw(in.text()))
                    .toBlocks("t", BlockRules.ofMinimum(1, in.version()))),
        ofFile("examples/**/{topology,racks}.conf", in -> draw("topology.conf", in)),
        ofFile("examples/*/topology.yaml", in -> draw("topology.yaml", in)));
    add(
        "output",
        ofReply(OUTPUT + "scontrol-nodes*.txt", in -> ScontrolOutput.nodes(lines(in))),
        ofReply(OUTPUT + "*scontrol-ping.txt", in -> ScontrolOutput.ping(in.text())),
        ofReply(OUTPUT + "scontrol-reserv*", in -> ScontrolOutput.reservations(lines(in))),
        ofReply(OUTPUT + "scontrol-partit*", in -> ScontrolOutput.partitionStates(lines(in))),
        ofReply(OUTPUT + "scontrol-config.txt", in -> ScontrolOutput.config(lines(in))),
        ofReply(OUTPUT + "sdiag.txt", in -> ScontrolOutput.statistics(lines(in))),
        ofReply(OUTPUT + "squeue-exporter.txt", in -> JobTables.queue(lines(in))),
        ofReply(OUTPUT + "sacct-exporter.txt", in -> JobTables.ended(lines(in))),
        ofReply(OUTPUT + "rest-nodes.json", in -> JsonOutput.nodes(stream(in))),
        ofReply(OUTPUT + "squeue.json", in -> JsonOutput.jobs(stream(in))),
        ofReply(OUTPUT + "rest-jobs.json", in -> JsonOutput.queue(stream(in))),
        ofReply("fuzz/seeds/sacct.json", in -> JsonOutput.ended(stream(in))),
        ofReply(OUTPUT + "rest-partitions.json", in -> JsonOutput.partitionStates(stream(in))),
        ofReply("fuzz/seeds/replies.json", in -> JsonOutput.ping(stream(in))),
        ofReply("fuzz/seeds/replies.json", in -> JsonOutput.statistics(stream(in))),
        ofReply("fuzz/seeds/replies.json", in -> JsonOutput.reservations(stream(in))),
        ofReply("fuzz/seeds/replies.json", in -> JsonShares.table(stream(in))));
    add("monitor", ofFile("fuzz/seeds/observed_state.csv", Targets::recording));
    ALL.put("stored", StoredInputs.parsers());
  }

  private Targets() {}

  static List<String> names() {
    return List.copyOf(ALL.keySet());
  }

  static List<Parser> named(String name) {
    checkArgument(ALL.containsKey(name), "there is no target %s; use one of %s", name, names());
    return requireNonNull(ALL.get(name));
  }

  private static void add(String name, Parser... parsers) {
    ALL.put(name, List.of(parsers));
  }

  private static Map<String, String> site() throws IOException {
    return new HashMap<>(Map.of("slurm.conf", sample("fuzz/seeds/slurm.conf")));
  }

  private static void check(Input in, String name) throws IOException {
    Map<String, String> files = site();
    files.put(name, in.text());
    Report report = Checker.of(in.version()).check(files);
    report.writeSarif(Writer.nullWriter());
    verify(report.isClean() == report.text().isEmpty());
    report.withAllFixes().changes().diff();
    SlurmConf.reader().version(in.version()).lenient().parse(files).scontrol().config();
  }

  private static void hostlist(Input in) {
    Hostlist list = Hostlist.parse(in.text(), in.version());
    if (list.size() <= 65_536) { // sorting a million ranges under instrumentation looks like a hang
      verify(list.sorted().size() == list.size() && list.minus(list).isEmpty(), "%s", list);
    }
  }

  private static void workload(Input in) throws IOException {
    boolean skip = in.bytes().length % 2 == 1;
    ReadOptions options = skip ? ReadOptions.DEFAULT.skippingBadRows() : ReadOptions.DEFAULT;
    Workload workload = Workload.read(in.file(), options);
    WorkloadFormat.CSV.write(workload, Writer.nullWriter());
    WorkloadFormat.SWF.write(workload, Writer.nullWriter());
  }

  /** A scenario names other files, and only those in the scratch folder are to be opened. */
  private static void scenario(Input in) throws IOException {
    if (in.staysInFolder()) {
      Scenario.read(in.file());
    }
  }

  private static void whatIf(Input in) {
    Axis axis = Axis.parse(in.text());
    if (in.staysInFolder()) {
      BASELINE.get().with(Map.of(axis.name(), axis.values().get(0)));
    }
  }

  private static ClusterReader template(String text) {
    return new ClusterReader().template("t", text).name("c");
  }

  private static void expression(Input in) throws IOException {
    template(sample("fuzz/seeds/template.txt").replace("EXPRESSION", in.text())).read();
  }

  private static ClusterReader status() throws IOException {
    return new ClusterReader().status("s", sample(CLOUD + "status.json")).name("c");
  }

  private static void generate(ClusterReader reader) {
    Generator.of(reader.name("c").read()).all();
  }

  private static void draw(String name, Input in) {
    TopologyDrawing.text(TopologyFile.read(name, in.text()).topologies());
  }

  private static void recording(Input in) throws IOException {
    Recording recording = Recording.read(in.file());
    verify(!recording.summary().isEmpty() && !recording.svg().isEmpty());
  }

  private static RawData raw(String text) {
    return new RawData("dump", text);
  }

  private static BufferedReader lines(Input in) {
    return new BufferedReader(new StringReader(in.text()));
  }

  private static InputStream stream(Input in) {
    return new ByteArrayInputStream(in.bytes());
  }

  private static String sample(String path) throws IOException {
    if (!SAMPLES.containsKey(path)) {
      SAMPLES.put(path, Files.readString(Path.of(path)));
    }
    return requireNonNull(SAMPLES.get(path));
  }
}
