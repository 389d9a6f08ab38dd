package org.slurmtwin.cloud.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

class VmCatalogTest {
  private static final VmCatalog BUILT_IN = VmCatalog.builtIn();

  private static VmSize size(VmCatalog catalog, String name) {
    return catalog.find(name, "").orElseThrow().size();
  }

  @ParameterizedTest
  @CsvSource({"AZURE, 1390", "AWS, 1363", "GCP, 568"})
  void everyBuiltInSizeIsUsableAndNoPriceIsZero(Cloud cloud, int count) {
    assertThat(BUILT_IN.names(cloud))
        .hasSize(count)
        .allSatisfy(
            name -> {
              assertThat(BUILT_IN.cloudOf(name)).contains(cloud);
              Price price = size(BUILT_IN, name).price();
              assertThat(price.regular().orElse(1)).isPositive();
              assertThat(price.spot().orElse(1e-9))
                  .isPositive()
                  .isLessThanOrEqualTo(price.regular().orElse(1));
            });
  }

  @ParameterizedTest
  @CsvSource({
    "standard_f2s_V2, 2, 1, 2, 0, false",
    "Standard_E8-2s_v3, 2, 1, 8, 0, false",
    "Standard_E4-2s_v3, 2, 1, 4, 0, false",
    "Standard_M128-64ms, 64, 32, 128, 0, false",
    "Standard_DS14-8_v2, 8, 8, 16, 0, false",
    "Standard_GS5-8, 8, 8, 32, 0, false",
    "Standard_ND96asr_v4, 96, 96, 96, 8, true",
    "Standard_ND128isr_GB300_v6, 128, 128, 128, 4, false",
    "Standard_ND96isr_MI300X_v5, 96, 96, 96, 8, false",
    "Standard_ND96isr_H100_v5, 96, 96, 96, 8, true",
    "Standard_D64ds_v5, 64, 32, 64, 0, true",
    "Standard_D8ps_v5, 8, 8, 8, 0, true"
  })
  void knowsOrAssumesCores(
      String name, int vcpus, int cores, int quota, int gpus, boolean assumed) {
    assertThat(size(BUILT_IN, name))
        .extracting(VmSize::vcpus, VmSize::physicalCores, VmSize::quotaCores, VmSize::gpus)
        .containsExactly(vcpus, cores, quota, gpus);
    assertThat(BUILT_IN.find(name, "").orElseThrow().coresAssumed()).isEqualTo(assumed);
  }

  @Test
  void aConstrainedSizeHasTheVcpusInItsName() {
    assertThat(BUILT_IN.names(Cloud.AZURE))
        .filteredOn(name -> name.contains("-"))
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThat(name).containsPattern("-" + size(BUILT_IN, name).vcpus() + "(\\D|$)"));
  }

  private static String page(String region, String meter, int price, int skip) {
    return """
        {"Items":[{"armSkuName":"Standard_F2s_v2","serviceName":"Virtual Machines","type":"Consumption",
         "armRegionName":"%s","meterName":"%s","retailPrice":%d}],"NextPageLink":%s}"""
        .formatted(
            region,
            meter,
            price,
            skip == 0 ? "null" : "\"https://prices.example/p?$filter=x&$skip=" + skip + "\"");
  }

  @Test
  void thePagesOfAReplyMakeOneTableAndNoneMayBeMissing() {
    VmCatalog first = BUILT_IN.with("1.json", page("uksouth", "F2s v2 Spot", 1, 1));
    String second = page("uksouth", "F2s v2", 2, 2);
    String last = page("westus", "F2s v2", 7, 0);

    assertThat(
            first
                .with("2.json", second)
                .with("3.json", last)
                .find("Standard_F2s_v2", "uksouth")
                .orElseThrow()
                .size()
                .price())
        .isEqualTo(new Price(OptionalDouble.of(2), OptionalDouble.of(1), "USD", "uksouth"));
    assertThatThrownBy(() -> size(first, "Standard_F4s_v2"))
        .hasMessageContainingAll("1.json:2", "NextPageLink");
    assertThatThrownBy(
            () -> size(BUILT_IN.with("2.json", second).with("3.json", last), "Standard_F2s_v2"))
        .hasMessageContaining("not all pages");
  }

  @Test
  void aSpotPriceFromAnotherRegionServesAsARatio() {
    assertThat(size(BUILT_IN, "Standard_ND96isr_H100_v5").price().spot().orElseThrow())
        .isCloseTo(98.32 * 23.620397 / 127.816, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,ondemand_usd,spot_usd\nStandard_F2s_v2,0.5,0.25\n",
        "\uFEFFOur prices\r\n\r\nName;Ondemand USD;Spot_USD;note\r\n;;;\r\n\"standard_f2s_v2\";0,5;0,25;x\r\n",
        "spot_usd\tondemand_usd\tname\n0.25\t 0.5 \tStandard_F2s_v2"
      })
  void aUsersTableOverridesOnlyWhatItStates(String csv) {
    VmSize size = size(BUILT_IN.with("sizes.csv", csv), "Standard_F2s_v2");

    assertThat(size.price())
        .isEqualTo(new Price(OptionalDouble.of(0.5), OptionalDouble.of(0.25), "USD", ""));
    assertThat(size.name()).isEqualTo("Standard_F2s_v2");
    assertThat(size.memoryMb()).isEqualTo(4096);
  }

  @Test
  void reportsEveryFaultyRowWithItsLine() {
    assertThatThrownBy(
            () -> BUILT_IN.with("s.csv", "name,vcpus,memory_gib\na,two,4\n\nb,2,\nc d,1,1\n"))
        .hasMessageContainingAll(
            "s.csv:2", "vcpus cannot be 'two'", "s.csv:4", "b is a new size", "s.csv:5");
    assertThatThrownBy(() -> BUILT_IN.with("s.csv", "name,vcpus,memory_gb\n"))
        .hasMessageContaining("did you mean memory_gib?");
  }

  @Test
  void takesLinuxPricesOfTheRightRegionFromARetailReply() {
    String item =
        """
        {"armSkuName":"Standard_F2s_v2","serviceName":"Virtual Machines","currencyCode":"EUR",
         "armRegionName":"%s","meterName":"%s","productName":"%s","type":"%s","retailPrice":%s}""";
    String items =
        String.join(
            ",",
            item.formatted("westus", "F2s v2", "FSv2 Series", "Consumption", 7),
            item.formatted("uksouth", "F2s v2 Spot", "FSv2 Series", "Consumption", 1),
            item.formatted("uksouth", "F2s v2", "FSv2 Series", "Consumption", 2),
            item.formatted("uksouth", "F2s v2", "FSv2 Series Windows", "Consumption", 3),
            item.formatted("uksouth", "F2s v2 Low Priority", "FSv2 Series", "Consumption", 4),
            item.formatted("uksouth", "F2s v2", "FSv2 Series", "Reservation", 5));

    VmCatalog priced = BUILT_IN.with("prices.json", "{\"Items\":[" + items + "]}");

    assertThat(priced.find("Standard_F2s_v2", "uksouth").orElseThrow().size().price())
        .isEqualTo(new Price(OptionalDouble.of(2), OptionalDouble.of(1), "EUR", "uksouth"));
  }
}
