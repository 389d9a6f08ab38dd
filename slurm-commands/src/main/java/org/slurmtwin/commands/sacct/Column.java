package org.slurmtwin.commands.sacct;

import java.util.List;

/** The columns of sacct that are read, each under all of its names. */
enum Column {
  JOB_ID(ColumnPattern.ID, "JobID"),
  JOB_ID_RAW(ColumnPattern.ID, "JobIDRaw"),
  USER(ColumnPattern.WORD, "User"),
  UID(ColumnPattern.NUMBER, "UID"),
  CLUSTER(ColumnPattern.WORD, "Cluster"),
  STATE(ColumnPattern.STATE, "State"),
  EXIT_CODE(ColumnPattern.EXIT_CODE, "ExitCode"),
  SUBMIT(ColumnPattern.TIME, "Submit"),
  ELIGIBLE(ColumnPattern.TIME, "Eligible"),
  START(ColumnPattern.TIME, "Start"),
  END(ColumnPattern.TIME, "End"),
  ELAPSED(ColumnPattern.SPAN, "Elapsed"),
  ELAPSED_RAW(ColumnPattern.NUMBER, "ElapsedRaw"),
  SUSPENDED(ColumnPattern.SPAN, "Suspended"),
  NODE_LIST(ColumnPattern.HOSTS, "NodeList"),
  TOTAL_CPU(ColumnPattern.SPAN, "TotalCPU"),
  USER_CPU(ColumnPattern.SPAN, "UserCPU"),
  SYSTEM_CPU(ColumnPattern.SPAN, "SystemCPU"),
  MAX_RSS(ColumnPattern.NUMBER, "MaxRSS"),
  TASKS(ColumnPattern.NUMBER, "NTasks"),
  // The rest make up the request.
  PARTITION(ColumnPattern.WORDS, "Partition"),
  ACCOUNT(ColumnPattern.WORD, "Account"),
  QOS(ColumnPattern.WORD, "QOS"),
  RESERVATION(ColumnPattern.WORD, "Reservation"),
  TIME_LIMIT(ColumnPattern.SPAN, "Timelimit"),
  TIME_LIMIT_RAW(ColumnPattern.SPAN, "TimelimitRaw"),
  NODES(ColumnPattern.NUMBER, "NNodes", "AllocNodes"),
  REQ_NODES(ColumnPattern.NUMBER, "ReqNodes"),
  CPUS(ColumnPattern.NUMBER, "NCPUS", "AllocCPUS"),
  REQ_CPUS(ColumnPattern.NUMBER, "ReqCPUS"),
  REQ_MEM(ColumnPattern.NUMBER, "ReqMem"),
  REQ_TRES(ColumnPattern.TRES, "ReqTRES"),
  ALLOC_TRES(ColumnPattern.TRES, "AllocTRES"),
  REQ_GRES(ColumnPattern.WORDS, "ReqGRES"),
  CONSTRAINTS(ColumnPattern.CONSTRAINT, "Constraints"),
  LICENSES(ColumnPattern.CONSTRAINT, "Licenses"),
  EXCLUSIVE(ColumnPattern.KEYWORD, "Exclusive"),
  SEGMENT_SIZE(ColumnPattern.NUMBER, "SegmentSize"),
  SUBMIT_LINE(ColumnPattern.COMMAND, "SubmitLine");

  final ColumnPattern form;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  final List<String> titles;

  Column(ColumnPattern form, String... titles) {
    this.form = form;
    this.titles = List.of(titles);
  }

  boolean isPartOfRequest() {
    return compareTo(PARTITION) >= 0;
  }

  String title() {
    return titles.get(0);
  }
}
