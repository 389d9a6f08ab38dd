package org.slurmtwin.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Internal;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.slurmtwin");
  private static final String[] DETERMINISTIC =
      Stream.of("model", "io", "conf", "commands", "topology", "cloud", "simulator")
          .map(name -> "org.slurmtwin." + name + "..")
          .toArray(String[]::new);

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    var layers =
        layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
    for (String name :
        List.of(
            "model",
            "io",
            "conf",
            "commands",
            "topology",
            "cloud",
            "simulator",
            "emulator",
            "study",
            "live",
            "cli")) {
      layers = layers.layer(name).definedBy("org.slurmtwin." + name + "..");
    }
    for (String pure : List.of("conf", "commands", "topology", "cloud")) {
      layers = layers.whereLayer(pure).mayOnlyAccessLayers("model", "io");
    }
    layers
        .whereLayer("model")
        .mayNotAccessAnyLayer()
        .whereLayer("io")
        .mayOnlyAccessLayers("model")
        .whereLayer("simulator")
        .mayOnlyBeAccessedByLayers("emulator", "study", "live", "cli")
        .whereLayer("emulator")
        .mayOnlyBeAccessedByLayers("live", "cli")
        .whereLayer("study")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("live")
        .mayOnlyBeAccessedByLayers("cli")
        .check(CLASSES);
  }

  @Test
  void thePromisedApiNamesNoInternalType() {
    Set<String> exported =
        Stream.concat(ModulesTest.PURE.stream(), Stream.of("emulator", "live"))
            .flatMap(folder -> ModulesTest.descriptor(folder).exports().stream())
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .collect(toSet());
    List<JavaCodeUnit> promised =
        CLASSES.stream()
            .filter(type -> isPromised(type, exported))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(unit -> unit.getModifiers().contains(PUBLIC))
            .filter(unit -> !unit.isAnnotatedWith(Internal.class))
            .toList();

    assertThat(promised).isNotEmpty();
    assertThat(promised)
        .filteredOn(
            unit ->
                unit.getAllInvolvedRawTypes().stream()
                    .filter(type -> type.getPackageName().startsWith("org.slurmtwin"))
                    .anyMatch(type -> !isPromised(type, exported)))
        .isEmpty();
  }

  private static boolean isPromised(JavaClass type, Set<String> exported) {
    return type.getModifiers().contains(PUBLIC)
        && !type.isAnnotatedWith(Internal.class)
        && type.getEnclosingClass()
            .map(outer -> isPromised(outer, exported))
            .orElse(exported.contains(type.getPackageName()));
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("org.slurmtwin.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noMoreThanSixClassesOfTheControllerOrTheWorldFormACycle() {
    MutableGraph<JavaClass> uses = GraphBuilder.directed().allowsSelfLoops(true).build();
    for (JavaClass type :
        CLASSES.that(resideInAnyPackage("..simulator.controller..", "..simulator.world.."))) {
      type.getDirectDependenciesFromSelf()
          .forEach(use -> uses.putEdge(fileOf(type), fileOf(use.getTargetClass())));
    }

    assertThat(uses.nodes()).hasSizeGreaterThan(100);
    for (JavaClass type : uses.nodes()) {
      Set<JavaClass> users = Graphs.reachableNodes(Graphs.transpose(uses), type);
      assertThat(Sets.intersection(Graphs.reachableNodes(uses, type), users))
          .hasSizeLessThanOrEqualTo(6);
    }
  }

  private static JavaClass fileOf(JavaClass type) {
    return type.getEnclosingClass().map(ArchitectureTest::fileOf).orElse(type);
  }

  @Test
  void noPackageButTheCheckRulesHasMoreThanThirtyFiles() {
    Map<String, Long> files =
        CLASSES.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(groupingBy(JavaClass::getPackageName, counting()));
    files.values().removeIf(count -> count <= 30);

    assertThat(files).containsOnlyKeys("org.slurmtwin.conf.check.rules");
  }

  @Test
  void noRuleKnowsAShortcut() {
    noClasses()
        .that()
        .resideInAPackage("..simulator.controller.*..")
        .and()
        .resideOutsideOfPackage("..controller.shortcut..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..controller.shortcut..")
        .check(CLASSES);
  }

  @Test
  void theControllerKnowsTheWorldOnlyThroughMessages() {
    noClasses()
        .that()
        .resideInAPackage("..simulator.controller..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..simulator.world..")
        .check(CLASSES);
  }

  @Test
  void theSimulatorAndAllBelowItHaveNoThreadsOrSockets() {
    String threadsButTheirInterrupt = "java\\.lang\\.Thread\\.(?!currentThread|isInterrupted).*";
    noClasses()
        .that()
        .resideInAnyPackage(DETERMINISTIC)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.Timer|java\\.util\\.concurrent\\.(\\w*Executor\\w*|ForkJoin\\w*|CompletableFuture)|java\\.net\\.(http\\..*|\\w*Socket\\w*|URLConnection)")
        .orShould()
        .callCodeUnitWhere(target(fullNameMatching(threadsButTheirInterrupt)))
        .check(CLASSES);
  }

  @Test
  void theSimulatorAndAllBelowItHaveNoClockOrUnseededRandomness() {
    String clocks =
        "java\\.lang\\.System\\.(currentTimeMillis|nanoTime).*|java\\.time\\.\\w+\\.(now|system\\w*)\\(.*";
    String dice =
        "java\\.lang\\.Math\\.random.*|java\\.util\\.(Splittable)?Random\\.<init>\\(\\)|.*(ThreadLocalRandom|randomUUID|parallelStream).*";
    noClasses()
        .that()
        .resideInAnyPackage(DETERMINISTIC)
        .should()
        .callCodeUnitWhere(target(fullNameMatching(clocks + "|" + dice)))
        .check(CLASSES);
  }
}
