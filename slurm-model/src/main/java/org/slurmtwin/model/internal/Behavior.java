package org.slurmtwin.model.internal;

/**
 * Every difference between Slurm releases that slurmtwin models, with the first release that has
 * it. Where only 22.05, 24.11 and 26.05 were recorded, that is the first recorded one to show it.
 */
public enum Behavior {
  /** Text may follow a hostlist's last bracket, as in {@code n[1-2]-ib}. */
  HOSTLIST_TAKES_SUFFIX("23.11"),
  /** A line break separates the items of a hostlist. */
  HOSTLIST_SPLITS_AT_NEWLINE("23.11"),
  /** A hostlist's unclosed bracket is refused, not read as a name. */
  HOSTLIST_REFUSES_OPEN_BRACKET("23.11"),
  /** scontrol update takes a node's Topology. */
  NODES_MOVE_WITHOUT_RECONFIGURE("25.05"),

  /** The defaults are select/cons_tres and priority/multifactor, not linear and basic. */
  MODERN_DEFAULT_PLUGINS("23.11"),
  /** A relative Include starts at slurm.conf's folder, not at the including file's. */
  INCLUDES_START_AT_MAIN_FOLDER("23.02"),
  /** slurmctld starts with no node and no partition. */
  EMPTY_CLUSTER_STARTS("24.11"),
  /** AuthType and CredType may be given without their prefix. */
  SHORT_AUTH_PLUGIN_NAMES("23.11"),
  /** "none" means that no plugin is loaded, and prints as (null). */
  NONE_IS_NO_PLUGIN("23.11"),
  /** slurmctld stops if it cannot set up job completion or the site factor. */
  MINOR_PLUGINS_MUST_LOAD("24.11"),
  /** slurmctld stops if PrologSlurmctld or EpilogSlurmctld cannot be run. */
  CONTROLLER_PROLOG_MUST_EXIST("24.11"),
  /** Several Prolog or Epilog lines all run. */
  PROLOGS_ADD_UP("24.05"),
  /** A node set may say Nodes=ALL, and may not be named like a node. */
  NODE_SETS_ARE_CHECKED("24.11"),
  /** NodeHostname may not list more names than NodeName does. */
  SPARE_HOSTNAMES_REFUSED("24.11"),
  /** MaxNodeCount is at most 65,536. */
  NODE_COUNT_IS_CAPPED("24.11"),
  /** A SuspendTime below -1 is refused. */
  NEGATIVE_SUSPEND_TIME_REFUSED("24.11"),
  /** A partition's PreemptMode drops GANG, and a bad one is only logged. */
  GANG_IS_CLUSTER_WIDE("24.11"),
  /** A partition may not name a QOS that does not exist. */
  PARTITION_QOS_MUST_EXIST("26.05"),
  /** One key, Exclusive, stands for ExclusiveUser, ExclusiveTopo and OverSubscribe=EXCLUSIVE. */
  ONE_EXCLUSIVE_KEY("26.05"),
  /** PrologFlags=DeferBatch brings Alloc with it. */
  DEFER_BATCH_IMPLIES_ALLOC("26.05"),
  /** SlurmctldParameters=enable_stepmgr needs PrologFlags=Contain. */
  STEP_MANAGER("24.05"),
  /** UnkillableStepTimeout defaults to at least five times MessageTimeout. */
  UNKILLABLE_TIMEOUT_FOLLOWS_MESSAGES("24.11"),
  /** Tracking gres/gpu also tracks gres/gpumem and gres/gpuutil. */
  GPU_USE_IS_TRACKED("23.02"),
  /** AutoDetect in gres.conf is only logged for a cloud node. */
  CLOUD_AUTODETECT_IS_LOGGED("24.11"),
  /** AutoDetect takes nrt. */
  DETECTS_NRT("23.11"),
  /** AutoDetect takes nvidia. */
  DETECTS_NVIDIA("24.11"),
  /** AutoDetect takes full. */
  DETECTS_ANY_VENDOR("26.05"),
  /** Cores in gres.conf must be whole sockets. */
  GRES_CORES_ARE_SOCKETS("24.11"),
  /** Cores in gres.conf must be one socket or all. */
  GRES_CORES_ARE_ONE_SOCKET("25.11"),
  /** Flags in gres.conf may differ between lines, if they choose no environment variables. */
  GRES_FLAGS_MAY_DIFFER("26.05"),
  /** AllowQos and DenyQos may name only what the database has. */
  QOS_LISTS_ARE_CHECKED("25.11"),
  /** SuspendExcNodes takes node sets. */
  SUSPEND_EXCLUDES_NODE_SETS("23.02"),
  /** topology/tree is refused with select/linear. */
  TREE_NEEDS_CONS_TRES("24.11"),
  /** topology.yaml is read, and outranks topology.conf. */
  TOPOLOGY_YAML("25.05"),
  /** A switch or block may be empty or small, but there must be at least one. */
  TOPOLOGY_TAKES_EMPTY_UNITS("26.05"),
  /** scontrol reconfigure restarts the daemons in place, so that it takes in any change. */
  RECONFIGURE_RESTARTS_DAEMONS("23.11"),
  /** auth/slurm, cred/slurm and sackd exist. */
  HAS_AUTH_SLURM("23.11"),
  /** The controller learns cloud nodes' addresses unasked, and passes them on to other nodes. */
  CLOUD_ADDRESSES_SHARED("23.11"),
  /** cloud_reg_addrs also has the controller follow a dynamic node to a new address. */
  CLOUD_REG_ADDRS_COVERS_DYNAMIC_NODES("23.02"),
  /** ReconfigFlags takes KeepPowerSaveSettings. */
  POWER_SETTINGS_OUTLIVE_RECONFIGURE("23.02"),
  /** scontrol lists powered-down cloud nodes without PrivateData=cloud. */
  CLOUD_NODES_ARE_SHOWN("23.02"),
  /** scontrol prints the fields and spellings of 24.11, not those of 22.05. */
  SCONTROL_FORMAT_OF_24_11("24.11"),
  /** scontrol prints each node's SuspendTime, and an infinite ResumeTimeout as such. */
  SCONTROL_FORMAT_OF_26_05("26.05"),

  /** A one-node job takes the first node that fits, not the tightest. */
  FIRST_FIT_FOR_ONE_NODE("26.05"),
  /** A task count bounds the node count. */
  TASKS_IMPLY_MAX_NODES("26.05"),
  /** --ntasks-per-node outranks --ntasks when tasks are dealt. */
  TASKS_PER_NODE_BEATS_TASKS("26.05"),
  /** Least-loaded placement credits a node with the offer of the last node scanned. */
  LLN_BORROWS_OFFER("26.05"),
  /** Without EnforcePartLimits, a job larger than its partition waits rather than being refused. */
  OVERSIZED_JOBS_WAIT("26.05"),
  /** Fewer tasks than the partition's MinNodes are refused. */
  MIN_NODES_NEEDS_TASKS("26.05"),
  /** --segment is checked against the node count on submission. */
  SEGMENT_CHECKED_ON_SUBMIT("26.05"),
  /** A job too big for each of several disconnected trees is not a topology refusal. */
  SPLIT_TREES_REFUSE_AS_NODES("26.05"),

  /** sbatch refuses --gpus-per-node beside --gres=gpu. */
  GPUS_PER_NODE_EXCLUDES_GRES("26.05"),

  /** When the chosen block lacks the job's GPUs, another block is tried. */
  RETRIES_ANOTHER_BLOCK("26.05"),

  /** Backfill rounds the end of a planned job up, not down. */
  PLANNED_END_ROUNDS_UP("24.11"),
  /** Backfill looks for a start only between the time that it tries and the next one. */
  BACKFILL_BOUNDS_TESTS("24.11"),
  /** A planned start is the last end on the chosen nodes, not the last in the released batch. */
  PLANNED_START_FROM_CHOSEN_NODES("25.05"),
  /** Clearing the last pass's planned marks counts as a change, and brings on one more pass. */
  UNPLANNING_IS_A_CHANGE("26.05"),
  /** The main scheduler goes on past a heterogeneous job whose partition is blocked already. */
  PASS_GOES_ON_PAST_HET_JOB("26.05"),

  /** PreemptExemptTime also keeps a job from being suspended. */
  EXEMPT_TIME_COVERS_SUSPEND("26.05"),

  /** A node's answer to a job's launch counts as hearing from it, and puts off its next ping. */
  LAUNCH_IS_AN_ANSWER("26.05"),
  /** A slurmd refuses to launch a job while it is still killing a stray copy of it. */
  DYING_COPY_BLOCKS_LAUNCH("26.05"),
  /** Nodes that are still booting rank behind running ones. */
  BOOTING_NODES_RANK_LOWER("25.05"),
  /** SchedulerParameters takes requeue_delay. */
  REQUEUE_DELAY_OPTION("25.11");

  /** The first release that has it. */
  public final String since;

  Behavior(String since) {
    this.since = since;
  }
}
