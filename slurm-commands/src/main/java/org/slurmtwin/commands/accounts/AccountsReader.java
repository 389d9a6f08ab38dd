package org.slurmtwin.commands.accounts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.accounts.Accounts;

/** Reads a cluster's accounts from any mix of sources. */
public final class AccountsReader {
  private static final int LONGEST_COMMAND = 4 << 20;

  private final Database database = new Database();
  private final Faults faults = new Faults(false);
  private final List<Runnable> usage = new ArrayList<>();

  private final String user;

  private AccountsReader(String user) {
    this.user = user;
  }

  /**
   * Reads files of sacctmgr command lines, dumps, and the tables of {@code sacctmgr show qos},
   * {@code sacctmgr show assoc} and {@code sshare -a}. Each is told by its content and applied on
   * top of those before it; sshare's comes last wherever it is listed.
   *
   * @throws InputException with the files' faults
   */
  public static Accounts read(List<Path> files) {
    return read(files, "$USER");
  }

  /** The same, with that name for {@code $USER} in command lines. */
  public static Accounts read(List<Path> files, String user) {
    var reader = new AccountsReader(user);
    for (Path file : files) {
      try (Lines lines = Lines.open(file)) {
        reader.read(lines);
      }
    }
    reader.usage.forEach(Runnable::run);
    reader.faults.throwIfAny();
    Accounts read = reader.database.build();
    return reader.usage.isEmpty() ? read : read.withUndatedUsage();
  }

  private void read(Lines lines) {
    if (lines.head().stream().allMatch(String::isBlank)) {
      throw lines.refusal("this file of accounts is empty", "export it again");
    }
    var table = new Table(lines, List.of("name", "account"));
    var tables = new AccountTables(database);
    if (table.names().isEmpty()) {
      readLines(lines);
    } else if (!table.names().contains("account")) {
      table.forEach(faults, tables::qos);
    } else if (!table.names().contains("user")) {
      throw lines.refusal(
          "this table lacks the column User",
          "export it with sshare -a -P or sacctmgr -P show assoc tree");
    } else if (table.names().contains("rawusage") || table.names().contains("rawshares")) {
      table.forEach(
          faults, row -> usage.add(() -> faults.attempt(row.origin(), () -> tables.share(row))));
    } else {
      table.forEach(faults, tables::association);
    }
  }

  private void readLines(Lines lines) {
    var dump = new Dump(database);
    while (lines.next()) {
      if (lines.from() == lines.to()) {
        continue;
      }
      Origin origin = lines.origin();
      var line = new StringBuilder(origin.lineText());
      while (lines.text().endsWith("\\") && lines.next()) {
        line.append('\n').append(lines.text());
        if (line.length() > LONGEST_COMMAND) {
          throw InputFiles.tooLarge(
              lines.file(), "the command on line " + origin.line() + " is longer than 4 MiB");
        }
      }
      if (Dump.isLine(line.toString())) {
        faults.attempt(origin, () -> dump.apply(line.toString()));
        continue;
      }
      try {
        List<String> words =
            ShellWords.locate(line.toString(), CommandLineException::new).stream()
                .map(word -> word.text().replace("${USER}", "$USER").replace("$USER", user))
                .toList();
        faults.attempt(origin, () -> SacctmgrCommand.apply(words, database));
      } catch (CommandLineException e) {
        faults.add(e.toDiagnostic("bad-row", origin));
      }
    }
  }
}
