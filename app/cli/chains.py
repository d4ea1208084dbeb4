"""Commands that train and score the models behind event chains."""
