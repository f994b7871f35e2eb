def mask(masker, text):
    return masker.mask_all([text])[0]
