// QuantLib's Monte Carlo engines on the job of limit.c, on one core.
// Usage: quantlib JOB PATHS SEED. Prints "seconds price standard_error"; a Sobol job has no error, and prints 0.
#include <ql/exercise.hpp>
#include <ql/pricingengines/asian/mc_discr_arith_av_price.hpp>
#include <ql/pricingengines/barrier/mcbarrierengine.hpp>
#include <ql/quotes/simplequote.hpp>
#include <ql/termstructures/volatility/equityfx/blackconstantvol.hpp>
#include <ql/termstructures/yield/flatforward.hpp>
#include <ql/time/calendars/nullcalendar.hpp>
#include <cstdio>
#include <ctime>
using namespace QuantLib;

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  const std::string job = argv[1];
  const Size paths = atol(argv[2]), seed = atol(argv[3]), steps = 252;
  Date today(4, January, 2027);
  Settings::instance().evaluationDate() = today;
  DayCounter year = Actual365Fixed();
  const double scale = 365.0 / steps;  // rate and variance scaled so that 252 days act as one year
  auto flat = [&](Rate r) { return Handle<YieldTermStructure>(ext::make_shared<FlatForward>(today, r, year)); };
  auto process = ext::make_shared<BlackScholesMertonProcess>(
      Handle<Quote>(ext::make_shared<SimpleQuote>(100)), flat(0), flat(0.05 * scale),
      Handle<BlackVolTermStructure>(ext::make_shared<BlackConstantVol>(today, NullCalendar(), 0.2 * sqrt(scale), year)));
  auto call = ext::make_shared<PlainVanillaPayoff>(Option::Call, 100);
  auto expiry = ext::make_shared<EuropeanExercise>(today + steps);
  std::vector<Date> dates;
  for (Size i = 1; i <= steps; i++) dates.push_back(today + i);
  DiscreteAveragingAsianOption asian(Average::Arithmetic, 0, 0, dates, call, expiry);
  BarrierOption barrier(Barrier::DownOut, 90, 0, call, expiry);

  auto run = [&](Instrument &option, ext::shared_ptr<PricingEngine> engine, bool hasError) {
    option.setPricingEngine(engine);
    clock_t start = clock();
    double price = option.NPV(), seconds = double(clock() - start) / CLOCKS_PER_SEC;
    printf("%.6f %.10f %.10f\n", seconds, price, hasError ? option.errorEstimate() : 0);
    return 0;
  };
  if (job == "asian")
    return run(asian, MakeMCDiscreteArithmeticAPEngine<PseudoRandom>(process).withSamples(paths).withSeed(seed).withBrownianBridge(false), true);
  if (job == "asian-best")
    return run(asian, MakeMCDiscreteArithmeticAPEngine<LowDiscrepancy>(process).withSamples(paths).withSeed(seed).withBrownianBridge().withControlVariate(), false);
  if (job == "barrier")
    return run(barrier, MakeMCBarrierEngine<PseudoRandom>(process).withSteps(steps).withBias().withSamples(paths).withSeed(seed), true);
  if (job == "barrier-best")
    return run(barrier, MakeMCBarrierEngine<LowDiscrepancy>(process).withSteps(steps).withBias().withBrownianBridge().withSamples(paths).withSeed(seed), false);
  return 2;
}
