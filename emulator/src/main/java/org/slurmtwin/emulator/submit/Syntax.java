package org.slurmtwin.emulator.submit;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.slurmtwin.emulator.command.OptionTable;

/** The options of sbatch, srun or salloc, and the environment variables that stand for them. */
final class Syntax {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /**
   * In {@link OptionTable}'s form and in Slurm's order. An option that not all three commands have
   * is followed by {@code @} and those that do: b for sbatch, r for srun and a for salloc.
   */
  private static final String OPTIONS =
      """
      accel-bind=@r A/account= acctg-freq= a/array=@b !async@r !autocomplete= !batch=@b !bcast?@r
      !bcast-exclude=@r b/begin= bell@a !bb= !bbf= !cluster-constraint= D/chdir= cluster=
      M/clusters= comment= !compress?@r !consolidate-segments !container= !container-id=
      !container-type= !context= contiguous C/constraint= !S/core-spec= cores-per-socket=
      cpu-bind=@r cpu_bind=@r cpu-freq= cpus-per-gpu= c/cpus-per-task= deadline= !debugger-test@r
      delay-boot= d/dependency= X/disable-status@r m/distribution= !epilog=@r e/error=@br exact@r
      x/exclude= exclusive? export=@br export-file=@b !external@b !external-launcher?@r extra=
      B/extra-node-info= get-user-env@b gid=@b gpu-bind= gpu-freq= G/gpus= gpus-per-node=
      !gpus-per-socket= gpus-per-task= gres= gres-flags= h/help het-group=@r hint= H/hold
      ignore-pbs@b !ignore-signals=@r I/immediate?@ra i/input=@br !interactive@r jobid=@r
      J/job-name= K/kill-command?@a K/kill-on-bad-exit?@r kill-on-invalid-dep=@b l/label@r
      L/licenses= mail-type= mail-user= T/threads=@r mcs-label= mem= mem-bind= mem-per-cpu=
      mem-per-gpu= !mem-update= mincpus= mpi=@r msg-timeout=@r multi-prog@r network= nice?
      !Z/no-allocate@r no-bell@a k/no-kill? no-requeue@b no-shell@a F/nodefile= w/nodelist=
      N/nodes= n/ntasks= ntasks-per-core= ntasks-per-gpu= ntasks-per-node= ntasks-per-socket=
      !ntasks-per-tres= oom-kill-step? open-mode=@br o/output=@br O/overcommit overlap?@r
      s/oversubscribe pack-group=@r parsable@br p/partition= prefer= E/preserve-env@r priority=
      profile= !prolog=@r propagate?@br pty?@r q/qos= Q/quiet quit-on-interrupt@r reboot
      r/relative=@r requeue?@b !resources= reservation= !resv-ports? segment= !send-libs?@r signal=
      slurmd-debug=@r sockets-per-node= spread-job !spread-segments stepmgr switches=
      !task-epilog=@r !task-prolog=@r tasks-per-node= test-only@br !thread-spec= threads-per-core=
      t/time= time-min= tmp= treewidth=@r tres-bind= tres-per-task= uid=@b u/unbuffered@r
      use-min-nodes v/verbose V/version usage W/wait@b W/wait=@r wait-all-nodes=@ba
      !wait-for-children@r wckey= whole@r wrap=@b !x11?@ra
      """;

  /**
   * Each entry is the option, then {@code =} if the variable's text is its value, then the
   * variable's name unless that is the prefix and the option's name.
   */
  private static final String SHARED_VARIABLES =
      """
      account= clusters=SLURM_CLUSTERS clusters= constraint= core-spec= cpus-per-gpu= exclusive=
      gpu-bind= gpus= gpus-per-node= gpus-per-task= gres= gres-flags= hint=SLURM_HINT hint= mem-per-cpu=
      mem-per-gpu= mem=*MEM_PER_NODE no-kill overcommit partition= qos= reservation= signal=
      spread-job threads-per-core= time=*TIMELIMIT tres-per-task= use-min-nodes wckey=
      """;

  static final Syntax SBATCH =
      new Syntax(
          "sbatch",
          'b',
          "SBATCH_",
          """
          array=*ARRAY_INX container= distribution= error= export= ignore-pbs input= job-name=
          no-requeue open-mode= output= requeue segment=*SEGMENT_SIZE wait
          """);

  static final Syntax SRUN =
      new Syntax(
          "srun",
          'r',
          "SLURM_",
          """
          chdir=*WORKING_DIR cpus-per-task= cpus-per-task=SRUN_CPUS_PER_TASK disable-status
          distribution= error=SRUN_ERROR exact export=*EXPORT_ENV export=SRUN_EXPORT_ENV
          gres=*STEP_GRES immediate= input=SRUN_INPUT job-name= jobid=*JOBID jobid=*JOB_ID
          kill-on-bad-exit=*KILL_BAD_EXIT label*LABELIO nodes=*NNODES nodes=*JOB_NUM_NODES
          ntasks=*NPROCS ntasks= ntasks-per-gpu= ntasks-per-node= open-mode= output=SRUN_OUTPUT
          overlap unbuffered*UNBUFFEREDIO wait=
          """);

  static final Syntax SALLOC =
      new Syntax("salloc", 'a', "SALLOC_", "container= immediate= kill-command=*KILL_CMD");

  private final String command;
  private final String prefix;
  private final String variables;
  private final String entries;

  private Syntax(String command, char letter, String prefix, String ownVariables) {
    this.command = command;
    this.prefix = prefix;
    variables = SHARED_VARIABLES + ownVariables;
    entries = entriesOf(letter);
  }

  OptionTable table() {
    return new OptionTable(
        command, entries(), 255, "Try \"" + command + " --help\" for more information");
  }

  /** The options that the environment gives. Of two for one option, the later counts. */
  List<String> optionsIn(Map<String, String> environment) {
    List<String> words = new ArrayList<>();
    for (String entry : WORDS.split(variables)) {
      int end = CharMatcher.anyOf("=*").indexIn(entry + "*");
      String option = entry.substring(0, end);
      boolean valued = entry.startsWith("=", end);
      String name = entry.substring(valued ? end + 1 : end).replace("*", prefix);
      String value =
          environment.get(
              name.isEmpty() ? prefix + Ascii.toUpperCase(option).replace('-', '_') : name);
      if (value != null && valued) {
        words.add("--" + option + "=" + value);
      } else if (value != null && !value.matches("(?i)0|no|off")) {
        words.add("--" + option);
      }
    }
    return words;
  }

  /** This command's options, in {@link OptionTable}'s form. */
  String entries() {
    return entries;
  }

  private static String entriesOf(char letter) {
    var own = new StringJoiner(" ");
    for (String entry : WORDS.split(OPTIONS)) {
      int at = entry.indexOf('@');
      if (at < 0 || entry.indexOf(letter, at) > 0) {
        own.add(at < 0 ? entry : entry.substring(0, at));
      }
    }
    return own.toString();
  }
}
