package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExamplesTest {
  @Test
  void nodesThatStayOnShortenTheWait() {
    assertTrue(Replay.waitSaved(Path.of("../cloud-burst/scenario.yaml")) > 0);
  }

  @Test
  void theConfigurationIsReadWithoutTheSimulator() {
    assertEquals(
        List.of("main: cloud[1-24],local[1-4]"),
        Inventory.partitions(Path.of("../cloud-burst/slurm.conf")));
  }
}
