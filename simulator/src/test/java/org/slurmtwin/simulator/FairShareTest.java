package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.config.ControllerConfig;

/**
 * Holds each algorithm's factors to those that sshare printed on Slurm 26.05, with no job running.
 */
class FairShareTest {
  @ParameterizedTest
  @CsvSource({"fair-tree, ''", "classic, NO_FAIR_TREE", "depth-oblivious, DEPTH_OBLIVIOUS"})
  void eachUsersFactorIsTheOneThatSsharePrinted(String name, String flag) throws IOException {
    Path file = Path.of("src/test/resources/sshare", name + ".txt");
    var database = new AssocManager(Optional.of(AccountsReader.read(List.of(file))));
    String conf = Story.FOUR_NODES + (flag.isEmpty() ? "" : "PriorityFlags=" + flag);
    database.updateFairShares(ControllerConfig.of(Story.cluster(conf)).priority());

    List<String[]> users =
        Files.readAllLines(file).stream()
            .skip(1)
            .map(line -> line.strip().split("\\|", -1))
            .filter(row -> !row[1].isEmpty())
            .toList();
    assertThat(users.stream().filter(row -> !row[4].equals("0"))).as("users with usage").hasSize(9);
    for (String[] row : users) {
      assertThat(database.find(row[1], row[0], "").orElseThrow().fairShare())
          .as("%s in %s", row[1], row[0])
          .isCloseTo(Double.parseDouble(row[6]), within(2e-5));
    }
  }
}
