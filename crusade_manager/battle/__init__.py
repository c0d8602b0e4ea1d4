"""What all four games' battles share: boards, orders, the runner and forecasts."""
