package org.slurmtwin.commands.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;

/** The columns of one export. */
@SuppressWarnings("EnumOrdinal") // each field of each row is looked up here
final class Header {
  private final List<String> names = new ArrayList<>();
  private final List<ColumnPattern> forms = new ArrayList<>();
  private final int[] indexes = new int[Column.values().length];

  /** Takes names in lower case, which may carry a width, as in {@code jobname%30}. */
  Header(List<String> given) {
    for (String name : given) {
      names.add(name.contains("%") ? name.substring(0, name.indexOf('%')) : name);
      forms.add(ColumnPattern.ofOther(names.get(names.size() - 1)));
    }
    Arrays.fill(indexes, -1);
    for (Column column : Column.values()) {
      for (String title : column.titles) {
        int index = names.indexOf(title.toLowerCase(Locale.ROOT));
        if (index >= 0) {
          forms.set(index, column.form);
          indexes[column.ordinal()] = has(column) ? index(column) : index;
        }
      }
    }
  }

  /** Returns -1 for a column that is absent. */
  int index(Column column) {
    return indexes[column.ordinal()];
  }

  boolean has(Column column) {
    return index(column) >= 0;
  }

  boolean hasAny(Column... columns) {
    return Arrays.stream(columns).anyMatch(this::has);
  }

  List<String> names() {
    return names;
  }

  List<ColumnPattern> forms() {
    return forms;
  }

  boolean hasTimeLimit() {
    return has(Column.TIME_LIMIT) || has(Column.TIME_LIMIT_RAW);
  }

  /** Refuses an export from which no job can be made. */
  void requireEssentials(Origin origin) {
    var faults = new Faults(false);
    String fix =
        "export it with --format="
            + Sacct.FORMAT
            + "; or, if its columns go by other names, give sacct's with --columns";
    if (!hasAny(Column.SUBMIT, Column.ELIGIBLE)) {
      faults.add(
          Diagnostic.fatal(
              "missing-column", origin, "this sacct export lacks the column Submit", fix));
    }
    if (!hasAny(Column.ELAPSED, Column.ELAPSED_RAW) && !(has(Column.START) && has(Column.END))) {
      faults.add(
          Diagnostic.fatal(
              "missing-column",
              origin,
              "this sacct export lacks the column Elapsed (or ElapsedRaw, or Start and End)",
              fix));
    }
    faults.throwIfAny();
  }

  /** Says what stands in for each column that is absent. */
  List<String> assumptions() {
    List<String> all = new ArrayList<>();
    assume(all, "jobs are named by their line", Column.JOB_ID, Column.JOB_ID_RAW);
    assume(all, "each job is submitted when it became eligible", Column.SUBMIT);
    assume(all, "each job may start as soon as it is submitted", Column.ELIGIBLE);
    assume(
        all,
        has(Column.END)
            ? "it is taken as End minus Elapsed"
            : "the replay cannot be compared with what happened",
        Column.START);
    assume(
        all,
        "each job's limit is its run time, rounded up to minutes, which flatters backfill",
        Column.TIME_LIMIT,
        Column.TIME_LIMIT_RAW);
    assume(
        all,
        "each job asks for one CPU a node",
        Column.CPUS,
        Column.REQ_CPUS,
        Column.REQ_TRES,
        Column.ALLOC_TRES);
    assume(
        all,
        "the scheduler chooses the number of nodes",
        Column.NODES,
        Column.REQ_NODES,
        Column.REQ_TRES,
        Column.ALLOC_TRES);
    assume(
        all,
        "each job gets the default memory",
        Column.REQ_MEM,
        Column.REQ_TRES,
        Column.ALLOC_TRES);
    assume(all, "no job asks for GPUs", Column.ALLOC_TRES, Column.REQ_TRES, Column.REQ_GRES);
    assume(all, "all jobs go to the default partition", Column.PARTITION);
    assume(all, "all jobs are one user's", Column.USER, Column.UID);
    assume(all, "each user's default account is used", Column.ACCOUNT);
    assume(all, "the default QOS is used", Column.QOS);
    assume(all, "no job asks for features", Column.CONSTRAINTS, Column.SUBMIT_LINE);
    return all;
  }

  private void assume(List<String> into, String what, Column... anyOf) {
    if (!hasAny(anyOf)) {
      into.add("no column " + anyOf[0].title() + ": " + what);
    }
  }
}
