package org.slurmtwin.conf.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.model.SlurmVersion;

class KeyTableTest {
  @Test
  void agreesWithTheRecordedKeys() throws IOException {
    JsonNode sections =
        new ObjectMapper().readTree(getClass().getResourceAsStream("/keys.json")).get("sections");
    Map.of(
            "slurm.conf",
            Section.GLOBAL,
            "node",
            Section.NODE,
            "partition",
            Section.PARTITION,
            "gres.conf",
            Section.GRES,
            "cgroup.conf",
            Section.CGROUP,
            "slurmdbd.conf",
            Section.DBD)
        .forEach((name, section) -> sections.get(name).forEach(key -> compare(key, section)));
  }

  private static void compare(JsonNode recorded, Section section) {
    Key key = section.key(recorded.get("name").asText());
    for (SlurmVersion version : SlurmVersion.values()) {
      // FastSchedule is refused for all values but one.
      boolean refused =
          recorded.get("status").get(version.toString()).asText().startsWith("fatal")
              || key.name().equals("FastSchedule");
      assertThat(key.status(version) == Key.Status.ABSENT)
          .as("%s in %s", key, version)
          .isEqualTo(refused);
    }
  }

  @Test
  void everySuccessorExists() {
    for (Section section : Section.values()) {
      for (Key key : section.keys()) {
        for (String successor :
            key.successor().isEmpty() ? List.<String>of() : Items.of(key.successor())) {
          assertThat(section.find(Items.name(successor))).as(key.name()).isPresent();
        }
        key.words().stream()
            .filter(word -> !word.successor().contains("="))
            .flatMap(
                word -> Stream.concat(Items.of(word.successor()).stream(), word.implied().stream()))
            .forEach(name -> assertThat(key.word(name)).as("%s of %s", name, key).isPresent());
      }
    }
  }
}
