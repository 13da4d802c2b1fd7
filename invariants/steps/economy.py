"""The steps of set-up, Charity, Bidding, Revival, the market, Collection and the Mentat Pause."""
