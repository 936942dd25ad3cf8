"""`splitter prices`."""

from collections import Counter

import click


@click.command("prices")
def command() -> None:
    """Show where the AI's work goes, and what each step's price should be."""
    from psion_splitter.maintenance.prices import PRICES, fit_prices, take_samples

    samples = list(take_samples())
    fitted = fit_prices(samples)
    steps = sum((sample.total_steps() for sample in samples), Counter[str]())
    work = sum(PRICES[name] * count for name, count in steps.items())
    click.echo(f"{'':24}{'price':>7}{'fitted':>8}{'share':>8}")
    for name, price in PRICES.items():
        click.echo(f"{name:24}{price:7}{fitted[name]:8.0f}{price * steps[name] / work:8.1%}")
    ratios = sorted(sample.cost_over_work() for sample in samples if sample.is_long)
    click.echo(
        f"Real cost over counted work, in {len(ratios)} long calls: least {ratios[0]:.2f}, "
        f"median {ratios[len(ratios) // 2]:.2f}, most {ratios[-1]:.2f}"
    )
