"""A party kept from fight to fight. Pure, like `live`: a campaign and a command give an amendment."""
