package org.slurmtwin.conf.resolve;

import static java.util.stream.Collectors.toSet;
import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.base.Ascii;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.internal.Behavior;

/**
 * Finds what stops a daemon that loads a node's resources. slurmd loads its own. slurmctld loads
 * those of cloud nodes, but gives up after reading the lines if they turn AutoDetect on.
 */
final class GresRefusals {
  static final String RULE = "bad-gres-conf";

  private static final Set<String> GPU_VARIABLES =
      Set.of("nvidia_gpu_env", "amd_gpu_env", "intel_gpu_env", "opencl_env");
  private static final String NO_VARIABLES = "no_gpu_env";
  private static final Set<String> OTHER_FLAGS =
      Set.of(NO_VARIABLES, "countonly", "one_sharing", "explicit", "env_uuid");

  /** Stands for the flags of a GPU that chooses no variables, which no written ones equal. */
  private static final Set<String> DEFAULT_FLAGS = Set.of("default");

  private final List<String> names;
  private final boolean hasFile;
  private final Findings findings;
  private final Set<Span> reported = new HashSet<>();

  /** Reports a fault for the nodes at hand. */
  private interface Refusal {
    void at(Span span, String fault, String fix);
  }

  GresRefusals(Globals globals, boolean hasFile, Findings findings) {
    this.names = Items.of(globals.fields().text("GresTypes", "")).stream().distinct().toList();
    this.hasFile = hasFile;
    this.findings = findings;
  }

  void check(GresFile.Group group) {
    boolean cloud = group.nodeLine().isCloud();
    Refusal onReading = refusal(group, RULE, cloud);
    group.lines().stream()
        .filter(line -> !line.name().isEmpty())
        .forEach(line -> checkLine(line, group.nodeLine(), onReading));
    checkAutoDetect(group, onReading);
    checkFlags(group, onReading);

    boolean fatal = cloud && !group.detectsDevices();
    Refusal onLoading = refusal(group, RULE, fatal);
    for (String name : names) {
      checkNodeLine(group.nodeLine(), name, refusal(group, "bad-gres", fatal));
      checkLinesAgree(group.linesOf(name), name, onLoading);
      if (NodeGres.isShared(name)) {
        checkShares(group, name, onLoading);
      } else {
        // slurmctld stops on a repeated device only where the resource has a plugin.
        checkDevices(group, name, refusal(group, RULE, fatal && name.matches("gpu|nic")));
      }
    }
  }

  private Refusal refusal(GresFile.Group group, String rule, boolean fatal) {
    return (span, fault, fix) -> {
      if (reported.add(span)) {
        Finding finding =
            findings
                .add(fatal, rule, span, fault)
                .label((fatal ? "slurmctld reads this for " : "slurmd stops on ") + group)
                .fix(fix);
        if (!fatal) {
          finding.unsimulatedLoss();
        }
      }
    };
  }

  private void checkLine(GresLine line, NodeLine node, Refusal refuse) {
    Entry entry = line.entry();
    Fields fields = entry.fields();
    Optional<Setting> file = fields.get("File").or(() -> fields.get("Files"));
    if (file.isPresent() && line.devices().isEmpty()) {
      refuse.at(file.get().span(), "this is no list of files", "write one, as in /dev/nvidia[0-3]");
    }
    for (Setting several : fields.get("MultipleFiles").stream().toList()) {
      if (file.isPresent()) {
        refuse.at(several.span(), "File and MultipleFiles exclude each other", "keep one");
      } else if (new Findings(findings.version()).hostlist(several.pair()).size() < 2) {
        refuse.at(several.span(), "MultipleFiles needs two files or more", "write File");
      }
    }
    int files = line.devices().size();
    if (fields.has("Count") && GresFileReader.count(fields).isEmpty()) {
      refuse.at(entry.spanOf("Count"), "Count is no number", "write one, such as 4 or 2G");
    } else if (files > 0 && line.count() != files && !NodeGres.isShared(line.name())) {
      refuse.at(
          entry.spanOf("Count"),
          "Count is " + line.count() + ", but the line names " + files + " of them",
          "drop Count, which the files imply");
    }
    // On a fixed node this drains it instead; see the rule bad-gres-affinity.
    int cpus = node.spec().geometry().cpus();
    if (node.isCloud() && line.cores(cpus).filter(cores -> cores.get(cpus)).isPresent()) {
      refuse.at(
          line.coresSetting().orElseThrow().span(),
          "the node has only " + cpus + " CPUs",
          "count cores from 0");
    }
  }

  private void checkAutoDetect(GresFile.Group group, Refusal refuse) {
    String first = "";
    for (GresLine line : group.lines()) {
      if (line.nodes().isPresent() && line.entry().fields().has("AutoDetect")) {
        if (first.isEmpty()) {
          first = line.autoDetect();
        } else if (!first.equals(line.autoDetect())) {
          refuse.at(
              line.entry().spanOf("AutoDetect"),
              "an earlier line gives the node AutoDetect=" + first,
              "give each node one value");
        }
      }
    }
    if (group.nodeLine().isCloud() && !group.nodeLine().spec().gres().isEmpty()) {
      group
          .detection()
          .map(line -> line.entry().spanOf("AutoDetect"))
          .filter(reported::add)
          .ifPresent(
              at ->
                  findings
                      .add(
                          !findings.has(Behavior.CLOUD_AUTODETECT_IS_LOGGED),
                          RULE,
                          at,
                          "the controller cannot detect the devices of cloud node " + group)
                      .fix("list them with NodeName=, AutoDetect=off and File="));
    }
  }

  /** Flags are held against those of the last line that set any, if it is of the same resource. */
  private void checkFlags(GresFile.Group group, Refusal refuse) {
    String lastName = "";
    Set<String> last = DEFAULT_FLAGS;
    for (GresLine line : group.lines()) {
      boolean written = line.entry().fields().has("Flags");
      String text = Ascii.toLowerCase(line.entry().fields().text("Flags", ""));
      Set<String> flags =
          Stream.concat(GPU_VARIABLES.stream(), OTHER_FLAGS.stream())
              .filter(text::contains)
              .collect(toSet());
      boolean setsVariables = !Collections.disjoint(flags, GPU_VARIABLES);
      boolean compared =
          findings.has(Behavior.GRES_FLAGS_MAY_DIFFER)
              ? setsVariables || flags.contains(NO_VARIABLES)
              : written;
      if (setsVariables && flags.contains(NO_VARIABLES)) {
        refuse.at(
            line.entry().spanOf("Flags"),
            NO_VARIABLES + " excludes the flags that set variables",
            "keep it or them");
      } else if (compared && line.name().equals(lastName) && !flags.equals(last)) {
        refuse.at(
            line.entry().spanOf("Flags"),
            "an earlier line of " + brief(line.name()) + " has other Flags",
            "give the same on all lines of a node");
      }
      if (compared || (line.name().equals("gpu") && (written || !lastName.equals("gpu")))) {
        lastName = line.name();
        last = compared ? flags : DEFAULT_FLAGS;
      }
    }
  }

  private static void checkNodeLine(NodeLine node, String name, Refusal refuse) {
    List<Gres> all = node.spec().gres();
    List<Gres> own = all.stream().filter(gres -> gres.name().equals(name)).toList();
    if (own.stream().anyMatch(gres -> !gres.type().isEmpty())
        && GresLists.countsUntyped(node.fields().text("Gres", ""), name)) {
      refuse.at(
          node.entry().spanOf("Gres"),
          "only some of the node's " + brief(name) + " have a type",
          "give a type to all or to none");
    } else if (NodeGres.isShared(name)
        && node.spec().gpus() == 0
        && own.stream().anyMatch(gres -> gres.count() > 0)) {
      refuse.at(
          node.entry().spanOf("Gres"),
          name + " divides GPUs, and the node has none",
          "list its GPUs too, as in Gres=gpu:2," + name + ":8");
    }
  }

  private static void checkLinesAgree(List<GresLine> lines, String name, Refusal refuse) {
    for (GresLine line : lines.subList(Math.min(1, lines.size()), lines.size())) {
      GresLine first = lines.get(0);
      if (line.devices().isEmpty() != first.devices().isEmpty()) {
        refuse.at(line.span(), "only some lines of " + name + " have a File", "give File on all");
      } else if (line.type().isEmpty() != first.type().isEmpty()) {
        refuse.at(line.span(), "only some lines of " + name + " have a Type", "give Type on all");
      } else if (line.devices().isEmpty() && line.type().isEmpty()) {
        refuse.at(line.span(), name + " is listed twice", "write one line, with File or Count");
      }
    }
  }

  private static void checkDevices(GresFile.Group group, String name, Refusal refuse) {
    Set<String> seen = new HashSet<>();
    for (NodeGres part : NodeGres.of(group, name)) {
      for (String device : part.hasMultipleFiles() ? List.<String>of() : part.devices()) {
        if (!seen.add(device)) {
          refuse.at(
              part.line().orElseThrow().span(),
              brief(device) + " is listed twice",
              "list each device once");
        }
      }
    }
  }

  private void checkShares(GresFile.Group group, String name, Refusal refuse) {
    List<NodeGres> parts = NodeGres.of(group, name);
    if (parts.isEmpty() || !group.certain() || !(hasFile || group.nodeLine().isCloud())) {
      return;
    }
    Span at = group.nodeLine().entry().spanOf("Gres");
    if (!group.detectsDevices() && NodeGres.gpus(group).isEmpty()) {
      refuse.at(
          at,
          name + " divides GPUs, and gres.conf has a File for none of these",
          "add a line with Name=gpu, File and the GPUs' Type, if they have one");
    } else if (parts.size() > 1 && parts.stream().anyMatch(part -> part.devices().isEmpty())) {
      refuse.at(
          at,
          "the lines of " + name + " in gres.conf do not make up what is given here",
          "give the same total in both files, and for several types a Type and File on each line");
    }
  }
}
