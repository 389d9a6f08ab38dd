package org.slurmtwin.topology.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.topology.placement.Placer.Answer;

class PlacerTest {
  private static final Cluster ONE_NODE =
      Cluster.uniform("n1", NodeSpec.of(4, 1000))
          .withSettings(Settings.NONE.with("SelectTypeParameters", "CR_Core"));

  private static Answer place(Placer placer, int tasks) {
    return placer.place(JobRequest.ofTasks(tasks, new TimeLimit(60)));
  }

  @Test
  void aSecondReleaseIsRefusedAndFreesNothing() {
    var placer = new Placer(ONE_NODE);
    var first = (Answer.Runs) place(placer, 4);
    placer.release(first);
    assertThat(place(placer, 4)).isInstanceOf(Answer.Runs.class);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> placer.release(first))
        .withMessageContaining("released before");
    assertThat(place(placer, 1)).isEqualTo(new Answer.Waits("Resources"));
  }

  @Test
  void aRequestThatSbatchCouldNotMakeIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> Resources.ofTasks(-1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Resources.DEFAULT.toBuilder().nodes(3, 2).build());
    assertThatIllegalArgumentException().isThrownBy(() -> new Resources.Memory(-1, Per.NODE));
  }

  @Test
  void anotherPlacersJobIsRefused() {
    var placer = new Placer(ONE_NODE);
    place(placer, 4);
    var foreign = (Answer.Runs) place(new Placer(ONE_NODE), 4);

    assertThatIllegalArgumentException().isThrownBy(() -> placer.release(foreign));
    assertThat(place(placer, 1)).isEqualTo(new Answer.Waits("Resources"));
  }
}
