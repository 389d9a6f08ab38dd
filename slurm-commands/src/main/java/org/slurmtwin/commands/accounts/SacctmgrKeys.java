package org.slurmtwin.commands.accounts;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Quantities;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.internal.Spelling;

/** The keys of sacctmgr, with their other spellings and abbreviations. */
final class SacctmgrKeys {
  /** Keys that cannot change how jobs are scheduled. */
  static final Set<String> HARMLESS =
      Set.of(
          "description",
          "organization",
          "adminlevel",
          "comment",
          "coordinator",
          "defaultwckey",
          "wckeys",
          "classification",
          "cluster",
          "id",
          "lineage",
          "lft",
          "rgt",
          "parentid");

  // A key, then its other spellings. Of the keys that a word abbreviates, the first is meant.
  private static final String SPELLINGS =
      """
      name names user users|account accounts acct|cluster clusters|partition partitions
      parent parentname|fairshare shares share rawshares|priority|qos qoslevel|defaultaccount
      defaultqos defqos|rawusage|flags|gracetime|preempt|preemptmode|preemptexempttime|usagefactor
      usagethreshold|limitfactor|description descr|organization|adminlevel|comment|coordinator
      defaultwckey|wckeys|classification|id|lineage|lft|rgt|parentid|newname|federation|fedstate
      features|grpjobs|grpjobsaccrue|grpsubmitjobs|grpwall|grptres|grptresmins|grptresrunmins
      maxjobsperuser maxjobspu|maxjobsperaccount maxjobspa|maxjobsaccrueperuser maxjobsaccruepu
      maxjobsaccrueperaccount maxjobsaccruepa|maxsubmitjobsperuser maxsubmitjobspu maxsubmitpu
      maxsubmitjobsperaccount maxsubmitjobspa maxsubmitpa|maxwallperjob maxwalldurationperjob
      maxtresperjob maxtrespj|maxtrespernode maxtrespn|maxtresperuser maxtrespu
      maxtresperaccount maxtrespa|maxtresminsperjob maxtresminspj|mintresperjob
      maxtresrunminsperuser maxtresrunminspu|maxtresrunminsperaccount maxtresrunminspa
      minpriothreshold|grpcpus|grpcpumins|grpcpurunmins|grpmemory|grpnodes|maxcpusperjob
      maxcpuminsperjob|maxcpusperuser maxcpuspu|maxnodesperjob|maxnodesperuser maxnodespu
      mincpusperjob
      """;

  /** An older key, which limits one resource. */
  private record Shorthand(Limit limit, String resource) {}

  private static final Map<String, Shorthand> SHORTHANDS =
      Map.ofEntries(
          Map.entry("grpcpus", new Shorthand(Limit.GRP_TRES, "cpu")),
          Map.entry("grpcpumins", new Shorthand(Limit.GRP_TRES_MINS, "cpu")),
          Map.entry("grpcpurunmins", new Shorthand(Limit.GRP_TRES_RUN_MINS, "cpu")),
          Map.entry("grpmemory", new Shorthand(Limit.GRP_TRES, "mem")),
          Map.entry("grpnodes", new Shorthand(Limit.GRP_TRES, "node")),
          Map.entry("maxcpusperjob", new Shorthand(Limit.MAX_TRES_PER_JOB, "cpu")),
          Map.entry("maxcpuminsperjob", new Shorthand(Limit.MAX_TRES_MINS_PER_JOB, "cpu")),
          Map.entry("maxcpusperuser", new Shorthand(Limit.MAX_TRES_PER_USER, "cpu")),
          Map.entry("maxnodesperjob", new Shorthand(Limit.MAX_TRES_PER_JOB, "node")),
          Map.entry("maxnodesperuser", new Shorthand(Limit.MAX_TRES_PER_USER, "node")),
          Map.entry("mincpusperjob", new Shorthand(Limit.MIN_TRES_PER_JOB, "cpu")));

  private static final Map<String, String> KEYS = new LinkedHashMap<>();
  private static final Map<String, Limit> LIMITS = new LinkedHashMap<>();

  static {
    for (String entry : Splitter.onPattern("[|\n]").omitEmptyStrings().split(SPELLINGS)) {
      List<String> spellings = Splitter.on(' ').splitToList(entry);
      spellings.forEach(spelling -> KEYS.put(spelling, spellings.get(0)));
    }
    for (Limit limit : Limit.values()) {
      LIMITS.put(plain(limit), limit);
    }
  }

  private SacctmgrKeys() {}

  /** Returns a constant's name as sacctmgr's words are compared: lower case, in one piece. */
  static String plain(Enum<?> constant) {
    return constant.name().replace("_", "").toLowerCase(Locale.ROOT);
  }

  static Optional<String> find(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(KEYS.get(lower))
        .or(
            () ->
                KEYS.keySet().stream()
                    .filter(key -> !lower.isEmpty() && key.startsWith(lower))
                    .findFirst()
                    .map(KEYS::get));
  }

  static String resolve(String word) {
    return find(word)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "sacctmgr has no option "
                        + word
                        + "; "
                        + Spelling.nearest(word, KEYS.keySet())
                            .map(near -> "did you mean " + near + "?")
                            .orElse("see man sacctmgr")));
  }

  /** Returns the limit that a key sets, if it sets one. */
  static @Nullable Limit limit(String key) {
    Shorthand shorthand = SHORTHANDS.get(key);
    return shorthand != null ? shorthand.limit() : LIMITS.get(key);
  }

  static Limits apply(Setting setting, Limit limit, Limits limits) {
    if (limit == Limit.GRP_WALL || limit == Limit.MAX_WALL_PER_JOB) {
      return limits.with(limit, setting.seconds() < 0 ? -1 : (setting.seconds() + 59) / 60);
    }
    if (!limit.isTres()) {
      return limits.with(limit, setting.whole());
    }
    Shorthand shorthand = SHORTHANDS.get(setting.key());
    String list = (shorthand == null ? "" : shorthand.resource() + "=") + setting.value();
    Limits changed = limits;
    for (Map.Entry<String, Long> entry : Quantities.tres(list).entrySet()) {
      String resource = entry.getKey();
      long amount = entry.getValue();
      if (resource.endsWith("+") || resource.endsWith("-")) {
        long sign = resource.endsWith("+") ? 1 : -1;
        resource = resource.substring(0, resource.length() - 1);
        amount = Math.max(0, limits.tres(limit).getOrDefault(resource, 0L) + sign * amount);
      }
      changed = changed.with(limit, resource, amount);
    }
    return changed;
  }
}
