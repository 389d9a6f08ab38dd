package org.slurmtwin.commands.admin;

import static org.slurmtwin.commands.admin.Assignments.fault;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.time.Instant;
import java.util.List;
import org.slurmtwin.commands.admin.Assignments.Assignment;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.commands.values.ShellWords.Word;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/**
 * Reads the keys of a reservation. TRES and TRESPerNode are spelt out as NodeCnt, CoreCnt,
 * Licenses, CoresPerNode, Gpus and GpusPerNode, the last two as sbatch takes them.
 */
final class ReservationKeys {
  private static final List<String> KEYS =
      List.of(
          "ReservationName",
          "StartTime",
          "EndTime",
          "Duration",
          "Nodes",
          "NodeCnt",
          "CoreCnt",
          "Licenses",
          "TRES",
          "TRESPerNode",
          "PartitionName",
          "Users",
          "Accounts",
          "Flags");

  /** A new reservation needs a key of each group. */
  private static final List<List<String>> NEEDED =
      List.of(
          List.of("StartTime"),
          List.of("Duration", "EndTime"),
          List.of("Users", "Accounts"),
          List.of("Nodes", "NodeCnt", "PartitionName", "CoreCnt", "Licenses", "TRES"));

  private ReservationKeys() {}

  static Settings readNew(List<Word> words, Word verb) {
    Settings settings = read(words);
    for (List<String> group : NEEDED) {
      if (group.stream().noneMatch(settings::has)) {
        throw fault(
            verb, "a reservation needs " + String.join(" or ", group), "add " + group.get(0) + "=");
      }
    }
    return settings;
  }

  static Settings read(List<Word> words) {
    var given = new Assignments(words, KEYS);
    for (String key : List.of("StartTime", "EndTime")) {
      given.get(key).ifPresent(time -> time.as(text -> SlurmTimes.parse(text, Instant.EPOCH)));
    }
    given.get("Duration").ifPresent(duration -> duration.as(TimeLimit::parse));
    given.get("Nodes").ifPresent(nodes -> nodes.as(Hostlist::parse));
    given.get("NodeCnt").ifPresent(nodes -> nodes.as(Assignments::count));
    given.get("CoreCnt").ifPresent(cores -> cores.as(Assignments::count));
    given.get("Licenses").ifPresent(licenses -> licenses.as(Licenses::parse));
    Settings settings = given.toSettings();
    for (Assignment tres : given.all()) {
      if (tres.key().startsWith("TRES")) {
        for (String item : Splitter.on(',').split(tres.value())) {
          settings = withTres(settings, item, tres);
        }
      }
    }
    return settings;
  }

  private static Settings withTres(Settings settings, String item, Assignment tres) {
    int cut = Math.max(item.lastIndexOf('='), item.lastIndexOf(':'));
    String resource = Ascii.toLowerCase(item.substring(0, Math.max(0, cut)));
    String count = tres.as(unused -> Assignments.count(item.substring(cut + 1)));
    boolean perNode = tres.key().equals("TRESPerNode");
    if (resource.equals("cpu")) {
      return settings.with(perNode ? "CoresPerNode" : "CoreCnt", count);
    }
    if (resource.equals("node") && !perNode) {
      return settings.with("NodeCnt", count);
    }
    if (resource.startsWith("license/") && !perNode) {
      String licenses =
          settings.get("Licenses").map(known -> known + ",").orElse("")
              + item.substring("license/".length(), cut)
              + ":"
              + count;
      tres.as(unused -> Licenses.parse(licenses));
      return settings.with("Licenses", licenses);
    }
    if (resource.matches("gres/gpu(:[\\w.-]+)?")) {
      return settings.with(
          perNode ? "GpusPerNode" : "Gpus",
          (resource + ":" + count).substring("gres/gpu:".length()));
    }
    throw fault(
        tres.word(),
        "'" + item + "' is no resource that " + tres.key() + " can reserve here",
        perNode ? "give cpu=N or gres/gpu=N" : "give cpu=N, node=N, gres/gpu=N or license/NAME=N");
  }
}
