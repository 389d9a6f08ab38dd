package org.slurmtwin.conf.resolve;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;

/**
 * A line of gres.conf.
 *
 * @param nodes empty for a line that holds for every node
 * @param devices the files that it names
 */
public record GresLine(Entry entry, Optional<Hostlist> nodes, List<String> devices, long count) {
  /** Empty on a line that only sets AutoDetect. */
  public String name() {
    return entry.fields().text("Name", "");
  }

  public String type() {
    return entry.fields().text("Type", "");
  }

  public Span span() {
    return entry.line().head().span();
  }
}
