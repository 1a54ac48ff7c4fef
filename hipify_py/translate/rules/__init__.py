"""Each module or package in these folders is one rule. `translate.phases` lists them."""
