"""The model of rock and fluid: what each depth is made of, from whatever logs a well has, with no core and no label.

`catalogue` says which rocks there are, as ranges of volumes. `responses` gives the logs of any volumes. `states` turns
each range into the distribution of its logs. `calibration` finds what is particular to a well and drifts along it, such
as its shale's gamma ray. `reading` weighs the rocks against each other at each depth.
"""
