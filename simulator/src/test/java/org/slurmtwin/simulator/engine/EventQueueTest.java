package org.slurmtwin.simulator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EventQueueTest {
  @Property(seed = "1", tries = 200)
  void timersFireInOrderHoweverTheyWereMoved(
      @ForAll List<@IntRange(min = -1, max = 40) Integer> moves) {
    var eventQueue = new EventQueue();
    List<Integer> fired = new ArrayList<>();
    List<Timer> timers =
        IntStream.range(0, 7)
            .mapToObj(i -> eventQueue.timer(Phase.TICK, () -> fired.add(i)))
            .toList();
    Map<Integer, Integer> due = new LinkedHashMap<>();
    for (int i = 0; i < moves.size(); i++) {
      due.remove(i % 7);
      timers.get(i % 7).at(moves.get(i) < 0 ? EventQueue.NEVER : moves.get(i));
      if (moves.get(i) >= 0) {
        due.put(i % 7, moves.get(i));
      }
    }

    eventQueue.advanceTo(40);

    assertThat(fired)
        .isEqualTo(due.keySet().stream().sorted(Comparator.comparing(due::get)).toList());
    assertThat(eventQueue.hasWork()).isFalse();
  }
}
