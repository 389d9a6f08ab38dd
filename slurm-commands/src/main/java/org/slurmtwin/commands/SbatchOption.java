package org.slurmtwin.commands;

import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An option of sbatch in any supported release. */
record SbatchOption(String name, Value value, Effect effect) {
  enum Value {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  enum Effect {
    MODELLED,
    HARMLESS,
    NOT_MODELLED
  }

  // Each entry is [letter/]name, then = if it needs a value or ? if it may have one.
  private static final String MODELLED =
      """
      A/account= a/array= b/begin= C/constraint= contiguous cpus-per-gpu= c/cpus-per-task=
      deadline= d/dependency= x/exclude= exclusive? G/gpus= gpus-per-node= gpus-per-task= gres=
      hint= H/hold J/job-name= kill-on-invalid-dep= L/licenses= mem= mem-per-cpu= mem-per-gpu=
      nice? k/no-kill? no-requeue w/nodelist= N/nodes= n/ntasks= ntasks-per-node= tasks-per-node=
      s/oversubscribe p/partition= priority= q/qos= requeue? reservation= segment= switches=
      threads-per-core= t/time= time-min= tres-per-task= gres-flags= ntasks-per-core=
      ntasks-per-gpu= prefer=
      """;
  private static final String HARMLESS =
      """
      acctg-freq= D/chdir= comment= container= container-id= container-type= cpu-freq= e/error=
      export= export-file= get-user-env? gid= gpu-bind= gpu-freq= ignore-pbs i/input= mail-type=
      mail-user= mem-bind= oom-kill-step? open-mode= o/output= parsable profile= propagate? Q/quiet
      stepmgr tres-bind= v/verbose W/wait wckey= wrap=
      """;
  private static final String NOT_MODELLED =
      """
      batch= bb= bbf= cluster-constraint= cluster= M/clusters= consolidate-segments context=
      S/core-spec= cores-per-socket= delay-boot= m/distribution= extra= B/extra-node-info=
      gpus-per-socket= h/help mcs-label= mem-update= mincpus= network= F/nodefile=
      ntasks-per-socket= O/overcommit power= reboot
      resources= resv-ports? signal= sockets-per-node= spread-job spread-segments test-only
      thread-spec= tmp= uid= usage use-min-nodes V/version wait-all-nodes=
      """;

  private static final NavigableMap<String, SbatchOption> BY_NAME = new TreeMap<>();
  private static final Map<Character, SbatchOption> BY_LETTER = new HashMap<>();

  static {
    register(MODELLED, Effect.MODELLED);
    register(HARMLESS, Effect.HARMLESS);
    register(NOT_MODELLED, Effect.NOT_MODELLED);
  }

  private static void register(String table, Effect effect) {
    for (String entry : Splitter.on(' ').omitEmptyStrings().split(table.replace('\n', ' '))) {
      Value value =
          entry.endsWith("=") ? Value.REQUIRED : entry.endsWith("?") ? Value.OPTIONAL : Value.NONE;
      int from = entry.indexOf('/') + 1;
      String name = entry.substring(from, entry.length() - (value == Value.NONE ? 0 : 1));
      var option = new SbatchOption(name, value, effect);
      BY_NAME.put(name, option);
      if (from > 0) {
        BY_LETTER.put(entry.charAt(0), option);
      }
    }
  }

  static @Nullable SbatchOption ofLetter(char letter) {
    return BY_LETTER.get(letter);
  }

  /** Returns the option of exactly this name, or else all that it abbreviates. */
  static Collection<SbatchOption> matching(String prefix) {
    SbatchOption exact = BY_NAME.get(prefix);
    return exact != null ? List.of(exact) : BY_NAME.subMap(prefix, prefix + '\uffff').values();
  }

  static Set<String> names() {
    return BY_NAME.keySet();
  }
}
