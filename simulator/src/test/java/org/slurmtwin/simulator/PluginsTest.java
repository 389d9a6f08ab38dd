package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SubmitFilter;

class PluginsTest {
  private static final String MULTIFACTOR = "PriorityType=priority/multifactor\n";

  @TempDir Path folder;

  private static Story story(String conf, Plugins plugins) {
    return new Story(Story.scenario(Story.FOUR_NODES + conf).withPlugins(plugins));
  }

  @Test
  void aFilterChangesOrRejectsAJobAndStandsForTheConfiguredPlugin() {
    SubmitFilter filter =
        job ->
            job.user().equals("guest")
                ? SubmitFilter.reject("no guests")
                : SubmitFilter.accept(job.request().withPartitions(List.of("far")));
    Story story =
        story(
                "PartitionName=far Nodes=n4\nJobSubmitPlugins=lua\n",
                Plugins.NONE.withSubmitFilter(filter))
            .submit("a", 0, 10, "-n1")
            .submit("b", "guest", 0, 10, "-n1");

    assertThat(story.run().toString()).doesNotContain("JobSubmitPlugins");
    assertThat(story.runs("a")).singleElement().asString().endsWith("COMPLETED n4");
    assertThat(story.runs("b")).singleElement().asString().contains("no guests");
  }

  @Test
  void aSiteFactorIsRecalculatedAsAJobWaits() {
    Plugins plugins =
        Plugins.NONE.withSiteFactor(
            (job, partition, waited) -> job.name().equals("c") && waited.toMinutes() > 10 ? 9 : 0);
    for (long blocked : List.of(200L, 2000L)) {
      Story story =
          story(MULTIFACTOR, plugins)
              .submit("a", 0, blocked, "-N4 --exclusive")
              .submit("b", 10, 10, "-N4 --exclusive")
              .submit("c", 20, 10, "-N4 --exclusive");
      story.run();
      assertThat(story.start("c") < story.start("b")).isEqualTo(blocked > 600);
    }
  }

  @Test
  void basicPrioritySaysThatItTakesNoSiteFactor() {
    Story story = story("", Plugins.NONE.withSiteFactor((job, partition, waited) -> 1));
    story.submit("a", 0, 10, "-n1").run();
    assertThat(story.warnings()).singleElement().asString().contains("priority/multifactor");
  }

  @Test
  void aJobGetsNodesNoHeavierThanItNeeds() {
    Plugins lastFirst =
        Plugins.NONE.withNodeWeight((job, node) -> -Long.parseLong(node.name().substring(1)));
    Story story =
        story("", lastFirst).submit("a", 0, 100, "-N2 --exclusive").submit("b", 10, 10, "-n1");
    story.run();

    assertThat(story.runs("a")).singleElement().asString().endsWith("n[3-4]");
    assertThat(story.runs("b")).singleElement().asString().endsWith("n2");
  }

  @Test
  void pluginsThatDoNothingChangeNothing() throws IOException {
    Plugins idle =
        Plugins.NONE
            .withSubmitFilter(job -> SubmitFilter.accept(job.request()))
            .withSiteFactor((job, partition, waited) -> 0)
            .withNodeWeight((job, node) -> 7);
    for (long seed = 0; seed < 40; seed++) {
      Scenario scenario = Scenario.read(RandomSite.write(seed, folder));
      assertThat(ShortcutsTest.play(scenario.withPlugins(idle), Shortcut.ALL))
          .as("seed %s", seed)
          .filteredOn(event -> !event.contains("takes no site factor"))
          .isEqualTo(ShortcutsTest.play(scenario, Shortcut.ALL));
    }
  }

  @Test
  void shortcutsChangeNothingUnderPlugins() throws IOException {
    Plugins busy =
        Plugins.NONE
            .withSiteFactor((job, partition, waited) -> (int) (waited.toSeconds() * 37 % 1000))
            .withNodeWeight((job, node) -> (node.name().hashCode() + node.freeCpus()) % 5);
    for (long seed = 0; seed < Integer.getInteger("slurmtwin.scenarios", 40); seed++) {
      Scenario scenario = Scenario.read(RandomSite.write(seed, folder)).withPlugins(busy);
      assertThat(ShortcutsTest.play(scenario, Shortcut.ALL))
          .as("seed %s", seed)
          .isEqualTo(ShortcutsTest.play(scenario, Set.of()));
    }
  }
}
