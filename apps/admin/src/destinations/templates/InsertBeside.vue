<template>
  <div class="field">
    <slot />
    <div class="menu-place"><slot name="menu" /></div>
  </div>
</template>

<style scoped>
.field {
  position: relative;
  min-width: 0;
}

/* On the label's line, ending just above the control. */
.menu-place {
  position: absolute;
  top: calc(24px - var(--control-height-small));
  right: 0;
  display: flex;
}
</style>
